package install

import (
	"fmt"
	"slices"
	"strings"

	"fulcrum/hooks"
	"fulcrum/internal/files"
)

// The standing rules are a marked block in a host's context file. Hosts that
// share the file share the block, whose first line names them.
const (
	blockBegin = "<!-- fulcrum:begin "
	blockEnd   = "<!-- fulcrum:end -->"
)

// A contextFile is a context file, cut around the block.
type contextFile struct {
	above, block, below string
	hosts               []*hooks.Host
}

func cutContext(path string, data []byte) (contextFile, error) {
	c, text := contextFile{above: string(data)}, string(data)
	start, at := -1, len(text)-len(strings.TrimPrefix(text, "\ufeff"))
	for line := range strings.Lines(text[at:]) {
		if names, ok := strings.CutPrefix(line, blockBegin); ok && start < 0 {
			start, c.hosts = at, slices.DeleteFunc(slices.Clone(hooks.Hosts), func(host *hooks.Host) bool {
				return !slices.Contains(strings.Fields(names), host.Name)
			})
		} else if ok {
			break
		}
		if at += len(line); start >= 0 && strings.TrimSpace(line) == blockEnd {
			c.above, c.block, c.below = text[:start], text[start:at], text[at:]
			return c, nil
		}
	}
	if start >= 0 {
		return c, fmt.Errorf("%s:%d: Fulcrum's block has lost its last line, %s", path, 1+strings.Count(text[:start], "\n"), blockEnd)
	}
	return c, files.Editable(path, data)
}

// with returns the file with another block, or with none.
func (c contextFile) with(block string) []byte {
	newline := files.Newline([]byte(c.above + c.block + c.below + "\n")) // or a last \r would join the \n added after it
	switch above := c.above; {
	case c.block == "" && block != "" && strings.TrimPrefix(above, "\ufeff") != "":
		c.above += newline
	case c.block != "" && block == "" && (c.below == "" || strings.HasSuffix(above, "\n"+newline)):
		c.above = strings.TrimSuffix(above, newline)
	}
	return []byte(c.above + strings.ReplaceAll(block, "\n", newline) + c.below)
}

func (d *draft) hasBlock(host *hooks.Host, l hooks.Layout) bool {
	e, err := d.open(Rules, l.Context)
	if err != nil {
		return false
	}
	c, _ := cutContext(l.Context, e.after)
	return slices.Contains(c.hosts, host)
}

// editBlock adds a host to the block in its context file, or takes it out.
func (j *job) editBlock(host *hooks.Host, l hooks.Layout, wanted bool) error {
	e, err := j.open(Rules, l.Context)
	if err != nil {
		return err
	}
	c, err := cutContext(l.Context, e.after)
	if !wanted && !slices.Contains(c.hosts, host) {
		return nil
	} else if err != nil {
		return err
	}
	hosts := slices.DeleteFunc(slices.Clone(hooks.Hosts), func(h *hooks.Host) bool {
		return h == host && !wanted || h != host && !slices.Contains(c.hosts, h)
	})
	var names []string
	for _, host := range hosts {
		names = append(names, host.Name)
	}
	block := blockBegin + strings.Join(names, " ") + " (`fulcrum install` rewrites this block) -->\n" + j.standing(hosts) + blockEnd + "\n"
	revise := func(block string) reviser {
		return func(data []byte) ([]byte, error) {
			c, err := cutContext(l.Context, data)
			return c.with(block), err
		}
	}
	if len(hosts) == 0 {
		return j.unshare(e, revise(block), revise(""))
	}
	return j.share(e, revise(block), revise(""))
}
