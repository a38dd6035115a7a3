package imessage

// SQLite costs every command megabytes and start-up time, so it is linked only
// where Messages exists. Tests on other systems link it themselves.
import _ "modernc.org/sqlite" // registers driverName
