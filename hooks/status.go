package hooks

import (
	"cmp"
	"math"
	"strconv"
	"time"

	"fulcrum/internal/coldjson"
)

// A Status is what a host tells its statusline command. A number that the host
// left out or garbled is nil, which is not the same as zero.
type Status struct {
	Host, Session, Dir, Model string

	Context          *float64 // percent
	FiveHour, Weekly *Limit
	Dollars          *float64
	PremiumRequests  *float64 // what Copilot counts instead
}

// A Limit is how much of a subscription's allowance has been used.
type Limit struct {
	Used   *float64 // percent
	Window time.Duration
	Resets time.Time // zero if unknown
}

type statusPayload struct {
	Session   string `json:"session_id"`
	Dir       string `json:"cwd"`
	Workspace struct {
		Dir string `json:"current_dir"`
	} `json:"workspace"`
	Model struct {
		ID   string `json:"id"`
		Name string `json:"display_name"`
	} `json:"model"`
	Context struct {
		Used    number `json:"used_percentage"`
		Current number `json:"current_context_used_percentage"` // Copilot's other one is of the last call only
	} `json:"context_window"`
	Cost struct {
		Dollars  number `json:"total_cost_usd"`
		Requests number `json:"total_premium_requests"`
	} `json:"cost"`
	Limits struct {
		FiveHour statusLimit `json:"five_hour"`
		Weekly   statusLimit `json:"seven_day"`
	} `json:"rate_limits"`
	AllowAll *bool `json:"allow_all_enabled"`
}

type statusLimit struct {
	Used   number `json:"used_percentage"`
	Resets number `json:"resets_at"`
}

// ParseStatus reads what it can: a bad field spoils no other.
func ParseStatus(payload []byte) Status {
	var p statusPayload
	_ = coldjson.Unmarshal(payload, &p)
	s := Status{
		Host:            claude.Name,
		Session:         p.Session,
		Dir:             cmp.Or(p.Workspace.Dir, p.Dir),
		Model:           cmp.Or(p.Model.Name, p.Model.ID),
		Context:         cmp.Or(p.Context.Current.percent(), p.Context.Used.percent()),
		FiveHour:        p.Limits.FiveHour.over(5 * time.Hour),
		Weekly:          p.Limits.Weekly.over(7 * 24 * time.Hour),
		Dollars:         p.Cost.Dollars.upTo(1e6),
		PremiumRequests: p.Cost.Requests.upTo(1e6),
	}
	if p.Cost.Requests != nil || p.AllowAll != nil {
		s.Host = copilot.Name
	}
	return s
}

func (l statusLimit) over(window time.Duration) *Limit {
	if l.Used == nil && l.Resets == nil {
		return nil
	}
	limit := &Limit{Used: l.Used.percent(), Window: window}
	// Anything larger is not in seconds.
	if at := l.Resets.upTo(math.MaxUint32); at != nil && *at > 0 {
		limit.Resets = time.Unix(int64(*at), 0)
	}
	return limit
}

// A number is the raw JSON where a number should be.
type number []byte

// upTo returns the number if it is between zero and most.
func (n number) upTo(most float64) *float64 {
	if value, err := strconv.ParseFloat(string(n), 64); err == nil && value >= 0 && value <= most {
		return &value
	}
	return nil
}

// percent allows for the last request, which can overshoot a limit a little.
func (n number) percent() *float64 {
	if used := n.upTo(110); used != nil {
		return new(min(*used, 100))
	}
	return nil
}
