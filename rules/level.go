package rules

import "fulcrum/internal/suggest"

// A Level is how much the agent may do unasked. Levels compare with < and >.
type Level string

// Each level allows what those below it do.
const (
	L0 Level = "L0" // read and propose
	L1 Level = "L1" // edit and commit locally
	L2 Level = "L2" // push branches other than the default, open pull requests
	L3 Level = "L3" // merge green pull requests that touch only granted paths
	L4 Level = "L4" // merge any green pull request, push to the default branch
	L5 Level = "L5" // tag and release
)

// UnmarshalText accepts a level's name in any letter case.
func (l *Level) UnmarshalText(text []byte) error {
	names := []string{string(L0), string(L1), string(L2), string(L3), string(L4), string(L5)}
	i, err := suggest.Exact("autonomy level", string(text), names)
	*l = Level(names[i])
	return err
}

// Levels returns every level, lowest first.
func Levels() []Level { return []Level{L0, L1, L2, L3, L4, L5} }

// Meaning says what the level adds to those below it.
func (l Level) Meaning() string {
	switch l {
	case L0:
		return "read and propose"
	case L1:
		return "edit and commit locally"
	case L2:
		return "push other branches than the default one, open pull requests and get them green"
	case L3:
		return "merge green pull requests that touch only granted paths"
	case L4:
		return "merge any green pull request, push to the default branch"
	}
	return "tag and release, then watch the result"
}
