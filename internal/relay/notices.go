package relay

import (
	"context"
	"errors"
	"time"

	"devtool/internal/agent"
	"devtool/internal/words"
)

const (
	// noticeAlwaysSent is the age up to which a notice goes out whatever happened since.
	noticeAlwaysSent = time.Hour
	// noticeRecent is how long after a notice counts as the same moment.
	noticeRecent = 5 * time.Minute
)

// postNotices turns what the hooks have queued into a message for each transport.
// It runs between passes, so that doing it twice after a crash sends nothing twice.
func (r *Relay) postNotices(ctx context.Context, senders []*sender) error {
	notices := r.sessions.Notices()
	names, err := notices.Names()
	for _, name := range names {
		notice, err := notices.Get(name)
		if err != nil {
			_, moveErr := notices.SetAside(name)
			r.logError(ctx, errors.Join(err, moveErr))
			continue
		}
		session, err := r.sessions.Current(agent.Session{Record: agent.Record{Key: notice.Key}})
		for _, c := range senders {
			if err == nil && outdated(notice, session) {
				break
			}
			e := announce(notice)
			e.To = r.followed(notice.Key, c.transport.Name())
			if err := c.queue.Put(name, e); err != nil {
				return err
			}
		}
		if err := notices.Remove(name); err != nil {
			return err
		}
	}
	return err
}

// outdated keeps a relay that starts after days from replaying all that was
// dealt with at the terminal.
func outdated(n agent.Notice, session agent.Session) bool {
	dealtWith := !session.Awaiting || session.SeenAt.After(n.At.Add(noticeRecent))
	return dealtWith && time.Since(n.At) > noticeAlwaysSent
}

func announce(n agent.Notice) entry {
	where := n.Runtime + " in " + folderName(n.Dir)
	if age := time.Since(n.At); age > noticeRecent {
		where += ", " + words.Age(age) + " ago"
	}
	answer := answerf(Info, "Waiting for you (%s).", where)
	if n.RequestID != "" {
		answer = answerf(Info, "%s%s (%s):\n\n%s\n\nReply yes to approve it once, or no to deny it.", requestLead, n.RequestID, where, n.Text)
	} else if n.Text != "" {
		answer.Text += "\n\n" + n.Text
	}
	answer.Ref = n.Ref
	return entry{Answer: answer, About: subject{Key: n.Key, RequestID: n.RequestID, Dirs: []string{n.Dir}}, NoticedAt: n.At}
}
