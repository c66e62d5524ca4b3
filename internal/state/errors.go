package state

import (
	"os"
	"strings"
	"time"

	"fulcrum/internal/term"
)

const errorLogSize = 256 << 10

// A Failure is a line of the error log.
type Failure struct {
	Time    time.Time
	Message string
}

// ErrorLog returns the path of the log of hook failures.
func ErrorLog() string { return Path("errors.log") }

// LogError leaves a line for doctor. If it cannot, there is nobody left to tell.
func LogError(err error) {
	path := ErrorLog()
	if info, err := os.Stat(path); err == nil && info.Size() > errorLogSize {
		_ = os.Rename(path, path+".old")
	}
	_ = Append(path, []byte(time.Now().UTC().Format(time.RFC3339)+" "+term.Line(err.Error(), 400)))
}

// Failures returns the logged errors since a time, oldest first.
func Failures(since time.Time) []Failure {
	log, _ := os.ReadFile(ErrorLog())
	var failures []Failure
	for line := range strings.Lines(string(log)) {
		stamp, message, _ := strings.Cut(strings.TrimSpace(line), " ")
		if at, err := time.Parse(time.RFC3339, stamp); err == nil && at.After(since) {
			failures = append(failures, Failure{at, message})
		}
	}
	return failures
}
