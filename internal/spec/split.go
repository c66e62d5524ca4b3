package spec

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// What the lowest tier can be given at once.
const (
	maxPoints = 6
	largeFile = 50 << 10 // bytes; it can take one such file
)

// A Split proposes to cut a task that is too much for the lowest tier.
type Split struct {
	Reason string `json:"reason"`
	Parts  []Part `json:"parts"`
}

// A Part is a share that the lowest tier can take.
type Part struct {
	Points []string `json:"points"`
	File   string   `json:"file,omitempty"` // its one large file
}

// Split returns nil if the lowest tier can take the whole task.
func (s Spec) Split() *Split {
	large := slices.DeleteFunc(slices.Clone(s.Files), func(f File) bool { return f.Size <= largeFile })
	var reasons []string
	if len(s.Points) > maxPoints {
		reasons = append(reasons, fmt.Sprintf("%d points (the limit is %d)", len(s.Points), maxPoints))
	}
	if len(large) > 1 {
		reasons = append(reasons, fmt.Sprintf("%d files over %d KB (the limit is 1)", len(large), largeFile>>10))
	} else {
		large = nil
	}
	if len(reasons) == 0 {
		return nil
	}

	// A point goes with the large file that it names, and the others even the groups out.
	groups := make([]Part, max(len(large), 1))
	for i, file := range large {
		groups[i].File = file.Path
	}
	for _, point := range s.Points {
		at := slices.IndexFunc(large, func(f File) bool {
			return strings.Contains(point.Description+" "+point.Verify.Cmd, path.Base(f.Path))
		})
		if at < 0 {
			least := slices.MinFunc(groups, func(a, b Part) int { return len(a.Points) - len(b.Points) })
			at = slices.IndexFunc(groups, func(g Part) bool { return g.File == least.File })
		}
		groups[at].Points = append(groups[at].Points, point.ID)
	}
	split := &Split{Reason: strings.Join(reasons, " and ")}
	for _, group := range groups {
		n := len(group.Points)
		for i, parts := 0, max((n+maxPoints-1)/maxPoints, 1); i < parts; i++ {
			split.Parts = append(split.Parts, Part{append([]string{}, group.Points[i*n/parts:(i+1)*n/parts]...), group.File})
		}
	}
	return split
}

func (s *Split) String() string {
	lines := []string{fmt.Sprintf("Too much for the lowest tier: %s. Split it into %d levers:", s.Reason, len(s.Parts))}
	for i, part := range s.Parts {
		line := strings.Join(part.Points, ", ")
		if line == "" {
			line = "a point of its own"
		}
		if part.File != "" {
			line += ", in " + part.File
		}
		lines = append(lines, fmt.Sprintf("  %d. %s", i+1, line))
	}
	return strings.Join(lines, "\n")
}
