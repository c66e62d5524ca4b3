package state

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"fulcrum/internal/coldjson"
	"fulcrum/internal/files"
	"fulcrum/rules"
)

// A conversation's file is a journal of JSON snapshots, and the last whole one
// counts. Appending needs no fsync, and a kill can tear only the newest.
const (
	version     = 1
	journalSize = 8 << 10
	// lockPatience is well inside the timeout that hosts give a hook.
	lockPatience = 3 * time.Second
)

// ErrNoID means that an event named no conversation, so nothing can be remembered.
var ErrNoID = errors.New("the event has no session id")

// conversationPath keeps a usual id readable and hashes any other, so that no
// id can leave the folder or meet another on a file system that ignores case.
func conversationPath(host, id string) string {
	if len(id) > 64 || strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		id = "_" + strconv.FormatUint(Hash(id), 36)
	}
	return Path("conversations", host+"."+id)
}

// Read returns a conversation as it was last saved. One that is new, or whose
// file is damaged, is empty.
func Read(host, id string) Conversation {
	journal, _ := files.Read(conversationPath(host, id))
	c, _ := latest(journal)
	return c
}

// Update calls change with a conversation, under its lock, and saves it. It
// calls change even when the conversation cannot be opened, and then returns why.
func Update(host, id string, change func(*Conversation)) error {
	f, err := (*os.File)(nil), ErrNoID
	if id != "" {
		f, err = openLocked(conversationPath(host, id), lockPatience)
	}
	if err != nil {
		c := Read(host, id)
		c.Approvals = rules.Approvals{} // the prompt that ended them could not be saved either
		change(&c)
		return err
	}
	defer f.Close()
	journal := bytes.NewBuffer(make([]byte, 0, journalSize+2*bytes.MinRead))
	_, readErr := journal.ReadFrom(io.LimitReader(f, 1<<20))
	c, before := latest(journal.Bytes())
	change(&c)

	c.Version = version
	line := coldjson.Append([]byte{'\n'}, &c)
	if readErr != nil || bytes.Equal(before, line[1:]) {
		return readErr
	}
	if journal.Len() < journalSize || journal.Len() < len(line)+len(before)+1 {
		_, err = f.Write(line)
		return err
	}
	// Until the truncation, the snapshot at the end is still whole and still counts.
	if _, err := f.WriteAt(line, 0); err != nil {
		return err
	}
	return f.Truncate(int64(len(line)))
}

func latest(journal []byte) (Conversation, []byte) {
	for newest := true; len(journal) > 0; newest = false {
		start := bytes.LastIndexByte(journal, '\n') + 1
		var c Conversation
		if line := journal[start:]; coldjson.Unmarshal(line, &c) == nil && c.Version == version {
			if !newest { // the lost snapshot may have been a new turn's
				c.Approvals, line = rules.Approvals{}, nil
			}
			return c, line
		}
		journal = journal[:max(start-1, 0)]
	}
	return Conversation{}, nil
}
