package hooks

import (
	"cmp"
	"sync"
)

// Usage is how to read token counts from a host's transcripts, which are JSON lines.
type Usage struct {
	// Folders are under the user's Layout.Home.
	Folders []string
	// Marks are text of which a line worth decoding has at least one.
	Marks []string
	// Reader returns a decoder for the lines of the file at path, in order. It
	// returns a zero Spend for a line that is valid and reports none.
	//
	// Agents maps a sub-agent's id to its name. All of a host's files share it,
	// and a file is read after those in the folders above it.
	Reader func(path string, agents *sync.Map) func(line []byte) (Spend, error)
}

// A Spend is the tokens of one request to a model.
type Spend struct {
	// ID is the same wherever a transcript repeats the request. The last report counts.
	ID    string
	Time  string // RFC 3339
	Agent string // empty for the main agent
	Model string

	Input, Cached, Output int64 // Input leaves out Cached
}

// UnnamedAgent is the Agent of a sub-agent whose name the transcript does not give.
const UnnamedAgent = "sub-agent"

func agentName(agents *sync.Map, id string) string {
	found, _ := agents.Load(id)
	name, _ := found.(string)
	return cmp.Or(name, UnnamedAgent)
}
