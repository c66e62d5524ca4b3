package proc

import (
	"io"
	"os"
	"os/exec"
	"reflect"
	"sync"
	"time"
)

// drainPatience is how long a process that outlived the tree may hold a pipe open.
const drainPatience = 2 * time.Second

// pipes carries a command's output. With os/exec's own, Wait would not return
// until every child that the command left behind had closed them.
type pipes struct {
	readers, writers []*os.File
	copying          sync.WaitGroup
}

// attach sends cmd's output to stdout and stderr. With no stderr, or the same
// writer twice, the two streams share a pipe and so keep their order.
func (p *pipes) attach(cmd *exec.Cmd, stdout, stderr io.Writer) (err error) {
	if stdout != nil {
		cmd.Stdout, err = p.to(stdout)
	}
	shared := stderr == nil || reflect.ValueOf(stderr).Comparable() && stderr == stdout
	if cmd.Stderr = cmd.Stdout; err == nil && !shared {
		cmd.Stderr, err = p.to(stderr)
	}
	return err
}

// to returns a file whose content goes to w.
func (p *pipes) to(w io.Writer) (*os.File, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p.readers, p.writers = append(p.readers, reader), append(p.writers, writer)
	p.copying.Go(func() {
		defer reader.Close()
		_, _ = io.Copy(w, reader) // if w fails, the command meets a closed pipe
	})
	return writer, nil
}

// drain returns once all the output has been copied.
func (p *pipes) drain() {
	closeAll(p.writers)
	giveUp := time.AfterFunc(drainPatience, func() { closeAll(p.readers) })
	defer giveUp.Stop()
	p.copying.Wait()
}

func closeAll(files []*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}
