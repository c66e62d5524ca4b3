package term

import (
	"fmt"
	"os"
	"sync/atomic"
	"time"
)

// Progress shows on stderr what is under way, once it has taken two seconds.
// A terminal gets one line that is redrawn; a log gets a line when the text
// changes, at most every ten seconds.
type Progress struct {
	text       atomic.Value
	stop, done chan struct{}
}

// StartProgress starts showing text. The caller must call Stop.
func StartProgress(text string) *Progress {
	p := &Progress{stop: make(chan struct{}), done: make(chan struct{})}
	p.Set(text)
	go p.draw(IsTerminal(os.Stderr))
	return p
}

// Set changes the text. It is safe for concurrent use.
func (p *Progress) Set(text string) { p.text.Store(Line(text, 68)) }

// Stop clears the line.
func (p *Progress) Stop() {
	close(p.stop)
	<-p.done
}

func (p *Progress) draw(terminal bool) {
	defer close(p.done)
	const clearLine = "\r\x1b[K"
	start, wait, shown := time.Now(), 2*time.Second, ""
	for {
		select {
		case <-p.stop:
			if terminal && shown != "" {
				fmt.Fprint(os.Stderr, clearLine)
			}
			return
		case <-time.After(wait):
		}
		text, _ := p.text.Load().(string)
		if terminal {
			fmt.Fprintf(os.Stderr, "%s%s (%s)", clearLine, text, time.Since(start).Round(time.Second))
			wait = time.Second / 4
		} else if text != shown {
			fmt.Fprintln(os.Stderr, text+"...")
			wait = 10 * time.Second
		}
		shown = text
	}
}
