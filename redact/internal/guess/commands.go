package guess

import (
	"bytes"
	"slices"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/assignment"
	"devtool/redact/internal/match"
	"devtool/redact/internal/naming"
)

// passwordArgument is how a program takes a password without saying the word.
type passwordArgument struct {
	command string // in lower case
	after   string // what stands right before the password
	// afterUser is the sign between a user and the password, where they are one argument.
	afterUser string
	// skip is how many other arguments come first.
	skip int
	// isToken marks what is never a word of a person's choice.
	isToken bool
}

var passwordArguments = [...]passwordArgument{
	{command: "curl ", after: " -u ", afterUser: ":"},
	{command: "curl ", after: " --user ", afterUser: ":"},
	{command: "mysql ", after: " -p"},
	{command: "mysqldump ", after: " -p"},
	{command: "mysqladmin ", after: " -p"},
	{command: "mariadb ", after: " -p"},
	{command: "mariadb-dump ", after: " -p"},
	{command: "mongo ", after: " -p "},
	{command: "mongosh ", after: " -p "},
	{command: "mongodump ", after: " -p "},
	{command: "mongorestore ", after: " -p "},
	{command: "redis-cli ", after: " -a "},
	{command: "sqlcmd ", after: " -P "},
	{command: "sqlplus ", after: " ", afterUser: "/"},
	{command: "cqlsh ", after: " -p "},
	{command: "cypher-shell ", after: " -p "},
	{command: "sshpass ", after: " -p "},
	{command: "smbclient ", after: " -U ", afterUser: "%"},
	{command: "lftp ", after: " -u ", afterUser: ","},
	{command: "ipmitool ", after: " -P "},
	{command: "ldapsearch ", after: " -w "},
	{command: "ldapadd ", after: " -w "},
	{command: "ldapmodify ", after: " -w "},
	{command: "mosquitto_", after: " -P "},
	{command: " login ", after: " -p "}, // of docker, podman, helm, oc, az and cf
	{command: "openssl ", after: " pass:"},
	{command: "zip ", after: " -P "},
	{command: "signtool", after: " /p "},
	{command: "security import ", after: " -P "},
	{command: "security unlock-keychain ", after: " -p "},
	{command: "convertto-securestring ", after: " "},
	{command: "htpasswd ", after: " -b ", skip: 2},
	{command: "htpasswd ", after: " -bc ", skip: 2},
	{command: "htpasswd ", after: " -cb ", skip: 2},
	{command: "rabbitmqctl ", after: " add_user ", skip: 1},
	{command: "rabbitmqctl ", after: " change_password ", skip: 1},
	{command: "mc alias set ", after: " http", skip: 2},
	{command: "vault login ", after: " ", isToken: true},
	{command: "nuget push ", after: " -k ", isToken: true},
	{command: "cargo login ", after: " ", isToken: true},
	{command: "gh secret set ", after: " --body ", isToken: true},
	{command: "gh secret set ", after: " -b ", isToken: true},
}

// passwordReaders take a password on their standard input.
var passwordReaders = [...]passwordArgument{
	{command: "chpasswd", afterUser: ":"},
	{command: "--password-stdin"},
	{command: "| sudo -s "},
	{command: "passwd --stdin"},
	{command: "--with-token", isToken: true},
	{command: "| gh secret set ", isToken: true},
	{command: "| docker secret create "},
}

func commandAnchors() (anchors []string) {
	for _, argument := range slices.Concat(passwordArguments[:], passwordReaders[:]) {
		anchors = append(anchors, argument.command)
	}
	return slices.Compact(anchors)
}

// findCommand finds the password on the command line that an anchor is part of.
func findCommand(s search, anchor match.Span) {
	command := ascii.Lowered(s.Bytes(anchor))
	if ascii.Letter.At(s.Data, anchor.Start) && ascii.Dash.At(s.Data, anchor.Start-1) { // the end of a name such as my-mongo
		return
	}
	for _, argument := range passwordArguments {
		if argument.command != command {
			continue
		}
		from := anchor.End - 1 // at the blank
		i := bytes.Index(continuedLine(s.Data, from), []byte(argument.after))
		if i >= 0 {
			s.reportArgument(argument, from+i+len(argument.after))
		}
	}
	for _, reader := range passwordReaders {
		if reader.command != command {
			continue
		}
		before := ascii.LineBefore(s.Data, anchor.Start)
		i := bytes.LastIndex(before, []byte("echo "))
		if i >= 0 {
			s.reportArgument(reader, ascii.AfterPhrase(s.Data, anchor.Start-len(before)+i, "echo -n ", "echo "))
		}
	}
}

// continuedLine is the rest of a command, with the lines that backslashes add to it.
func continuedLine(data []byte, from int) []byte {
	const mostLines = 8
	end := from
	for range mostLines {
		line := ascii.LineAfter(data, end)
		end += len(line)
		if !ascii.EndsWith(line, `\`) {
			break
		}
		end = ascii.AfterPhrase(data, end, "\r\n", "\n")
	}
	command := data[from:end]
	for _, next := range []string{" && ", " | ", "; "} {
		command, _, _ = bytes.Cut(command, []byte(next))
	}
	return command
}

func (s search) reportArgument(argument passwordArgument, at int) {
	for range argument.skip {
		at = ascii.Blank.Skip(s.Data, ascii.Visible.Skip(s.Data, at, ascii.LineReach), assignment.Padding)
	}
	value, quoted := assignment.QuotedAt(s.Data, at)
	if !quoted {
		value = shellWordAt(s.Data, at)
	}
	if argument.afterUser != "" {
		user, password, _ := bytes.Cut(s.Bytes(value), []byte(argument.afterUser))
		if argument.afterUser == "/" { // user/password@host
			password, _, _ = bytes.Cut(password, []byte("@"))
		}
		start := min(value.Start+len(user)+1, value.End)
		value = match.Span{Start: start, End: start + len(password)}
	}
	switch {
	case ascii.Dash.At(s.Data, value.Start), isPortPair(s.Bytes(value)):
	case argument.isToken:
		s.reportMachineMade(naming.Token, value)
	default:
		s.reportPassword(value)
	}
}

// isPortPair finds what -p means to docker, whose images are named like the clients here.
func isPortPair(value []byte) bool {
	outer, inner, found := bytes.Cut(value, []byte(":"))
	return found && (ascii.Digit | ascii.Dot).Covers(outer) && ascii.Digit.At(inner, 0)
}

func shellWordAt(data []byte, at int) match.Span {
	word := data[at:(ascii.Visible&^ascii.Quote).Skip(data, at, ascii.LineReach)]
	word, _, _ = bytes.Cut(word, []byte(`\`))
	return match.Span{Start: at, End: at + len(word)}
}

// findSQL finds IDENTIFIED [WITH plugin] BY 'password'.
func findSQL(s search, anchor match.Span) {
	at := anchor.End
	if ascii.HasAtFold(s.Data, at, "with ") {
		at = ascii.Word.Skip(s.Data, at+len("with "), assignment.LongestName) + 1
	}
	if !ascii.HasAtFold(s.Data, at, "by ") {
		return
	}
	at += len("by ")
	if value, ok := assignment.QuotedAt(s.Data, at); ok {
		s.reportPassword(value)
	} else if ascii.HasAt(s.Data, anchor.Start, "IDENTIFIED BY") { // Oracle needs no quotes
		s.reportMachineMade(naming.Password, match.Span{Start: at, End: ascii.Word.Skip(s.Data, at, ascii.LineReach)})
	}
}
