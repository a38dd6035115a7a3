package config

import "time"

// Relay is the [relay] table.
type Relay struct {
	StrictTmux     bool     `toml:"strict_tmux" doc:"Report a send that fails in a live pane, instead of resuming the session beside it."`
	Dir            string   `toml:"dir" doc:"The folder in which sessions made from the chat start. When empty, the one that the relay runs in."`
	ResumeTimeout  Duration `toml:"resume_timeout" doc:"How long a turn without a pane may take; \"0s\" for no limit."`
	ConfirmTimeout Duration `toml:"confirm_timeout" doc:"How long an agent has to own to a message before it is reported as not confirmed."`
	Telegram       Telegram `toml:"telegram" doc:"The Telegram transport, which a token switches on."`
	IMessage       IMessage `toml:"imessage" doc:"The iMessage transport, which a list of handles switches on."`
}

// Telegram is the [relay.telegram] table.
type Telegram struct {
	Token          string  `toml:"token" is:"secret" env:"TELEGRAM_BOT_TOKEN" doc:"The bot's token."`
	APIBase        string  `toml:"api_base" doc:"The Bot API server."`
	AllowedChats   []int64 `toml:"allowed_chats" doc:"The ids of the chats that are listened to. Notifications go to the first."`
	AllowedSenders []int64 `toml:"allowed_senders" doc:"The ids of the users who are listened to."`
	Topic          int64   `toml:"topic" doc:"The topic of the first chat that notifications go to."`
}

// IMessage is the [relay.imessage] table.
type IMessage struct {
	AllowedHandles []string `toml:"allowed_handles" doc:"The phone numbers, with country code, and addresses that are listened to. Notifications go to the first."`
	Database       string   `toml:"database" doc:"The database of Messages. When empty, ~/Library/Messages/chat.db."`
}

func defaultRelay() Relay {
	return Relay{
		StrictTmux: true, ResumeTimeout: Duration(30 * time.Minute), ConfirmTimeout: Duration(5 * time.Second),
		Telegram: Telegram{APIBase: "https://api.telegram.org"},
	}
}
