package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"fulcrum/internal/files"
	"fulcrum/internal/git"
)

// A workspace is a fresh copy of a task's project, in a temporary folder of its own.
type workspace struct {
	task Task
	// top holds dir, the project, and tmp, which takes whatever a killed process leaves.
	top, dir, tmp string
	protected     tree
}

// inWorkspace calls use on a new workspace, and then removes it.
func inWorkspace(ctx context.Context, task Task, use func(*workspace) error) (err error) {
	top, err := os.MkdirTemp("", "fulcrum-bench-")
	if err != nil {
		return err
	}
	if top, err = filepath.Abs(top); err != nil {
		return err
	}
	w := &workspace{task: task, top: top, dir: filepath.Join(top, "project"), tmp: filepath.Join(top, "tmp")}
	defer func() {
		w.unlock()
		err = errors.Join(err, os.RemoveAll(top))
	}()
	if err := w.fill(ctx); err != nil {
		return cmp.Or(ctx.Err(), fmt.Errorf("preparing task %s: %w", task.Name, err))
	}
	return use(w)
}

func (w *workspace) fill(ctx context.Context) error {
	if w.task.project != "" {
		if err := os.CopyFS(w.dir, os.DirFS(w.task.project)); err != nil {
			return err
		}
	}
	// The project's history may hold the answer.
	if err := errors.Join(os.RemoveAll(filepath.Join(w.dir, ".git")), w.write(w.task.Start), w.write(tree{pageFile: w.task.prompt()})); err != nil {
		return err
	}
	w.protected = tree{}
	for _, name := range w.task.Protect {
		data, err := files.Read(filepath.Join(w.dir, name))
		if err != nil {
			return err
		}
		w.protected[name] = string(data)
	}
	return w.commit(ctx)
}

// commit makes the project a repository, which Codex demands and any agent
// expects. The user's git settings have no say, so that every copy is alike.
func (w *workspace) commit(ctx context.Context) error {
	for _, args := range []string{"init --template=", "add --all", "commit --allow-empty --message=Start"} {
		cmd := git.Repo(w.dir).Command(ctx, strings.Fields("-c user.name=bench -c user.email=bench@example.com -c maintenance.auto=false "+args)...)
		cmd.Env = append(cmd.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("git %s: %w: %s", args, err, out)
		}
	}
	return nil
}

// write puts files in the project, over whatever is there. It follows no link out of it.
func (w *workspace) write(t tree) error {
	if err := errors.Join(os.MkdirAll(w.dir, 0o755), os.MkdirAll(w.tmp, 0o755)); err != nil {
		return err
	}
	top, err := os.OpenRoot(w.top)
	if err != nil {
		return err
	}
	defer top.Close()
	for name, text := range t {
		mode := fs.FileMode(0o644)
		if strings.HasPrefix(text, "#!") {
			mode = 0o755
		}
		name = path.Join(filepath.Base(w.dir), name)
		if err := cmp.Or(top.MkdirAll(path.Dir(name), 0o755), top.RemoveAll(name), top.WriteFile(name, []byte(text), mode)); err != nil {
			return err
		}
	}
	return nil
}

// tampered returns a protected file that has changed, or "".
func (w *workspace) tampered() string {
	for _, name := range w.task.Protect {
		if now, err := files.Read(filepath.Join(w.dir, name)); err != nil || string(now) != w.protected[name] {
			return name
		}
	}
	return ""
}

// unlock opens the folders that were made read-only, as a module cache is.
func (w *workspace) unlock() {
	_ = filepath.WalkDir(w.top, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700) // removing it will say what is wrong
		}
		return nil
	})
}
