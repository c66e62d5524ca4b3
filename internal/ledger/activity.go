package ledger

import (
	"slices"

	json "github.com/goccy/go-json"

	"fulcrum/internal/files"
	"fulcrum/router"
)

// ActivityKind is the kind of an Activity.
const ActivityKind = "hook"

// An Activity is something that a hook saw or did.
type Activity struct {
	Header
	Host  string `json:"host"`
	Event string `json:"event"` // as the host names it
	// Route is set for each of the user's prompts, and only for those.
	Route router.Route `json:"route,omitempty"`
	// Delegated means that the reply named a sub-agent.
	Delegated bool `json:"delegated,omitempty"`
	// Followed is the route whose sub-agent has just been called.
	Followed router.Route `json:"followed,omitempty"`
	// Bytes is how much text went to the model.
	Bytes int `json:"bytes,omitempty"`
}

// Latest returns the last activity on a host, in the last two weeks' worth of days that had any.
func Latest(host string) (a Activity, found bool) {
	all := days()
	for _, day := range slices.Backward(all[max(len(all)-14, 0):]) {
		if json.Unmarshal(files.LastLineWith(day, []byte(`"host":"`+host+`","event"`)), &a) == nil {
			return a, true
		}
	}
	return Activity{}, false
}
