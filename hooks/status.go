package hooks

import (
	"bytes"
	"cmp"
	"math"
	"time"

	json "github.com/goccy/go-json"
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

// ParseStatus reads each field by itself, so that a bad one spoils no other.
func ParseStatus(payload []byte) Status {
	var root node
	decoder := json.NewDecoder(bytes.NewReader(payload))
	decoder.UseNumber()
	_ = decoder.Decode(&root.value) // then nothing is known

	model, context, cost, limits := root.at("model"), root.at("context_window"), root.at("cost"), root.at("rate_limits")
	s := Status{
		Host:            claude.Name,
		Session:         root.at("session_id").text(),
		Dir:             cmp.Or(root.at("workspace").at("current_dir").text(), root.at("cwd").text()),
		Model:           cmp.Or(model.at("display_name").text(), model.at("id").text(), model.text()),
		Context:         cmp.Or(context.at("current_context_used_percentage").percent(), context.at("used_percentage").percent()),
		FiveHour:        limits.at("five_hour").limit(5 * time.Hour),
		Weekly:          limits.at("seven_day").limit(7 * 24 * time.Hour),
		Dollars:         cost.at("total_cost_usd").upTo(1e6),
		PremiumRequests: cost.at("total_premium_requests").upTo(1e6),
	}
	if s.PremiumRequests != nil || root.at("allow_all_enabled").value != nil {
		s.Host = copilot.Name
	}
	return s
}

// A node is a JSON value of any shape.
type node struct{ value any }

func (n node) at(key string) node {
	object, _ := n.value.(map[string]any)
	return node{object[key]}
}

func (n node) text() string {
	text, _ := n.value.(string)
	return text
}

// upTo returns a number between zero and most, or nil.
func (n node) upTo(most float64) *float64 {
	literal, _ := n.value.(json.Number)
	if number, err := literal.Float64(); err == nil && number >= 0 && number <= most {
		return new(math.Abs(number)) // JSON has a negative zero
	}
	return nil
}

// percent allows for the last request, which can overshoot a limit a little.
func (n node) percent() *float64 {
	if used := n.upTo(110); used != nil {
		return new(min(*used, 100))
	}
	return nil
}

func (n node) limit(window time.Duration) *Limit {
	if n.value == nil {
		return nil
	}
	l := &Limit{Used: n.at("used_percentage").percent(), Window: window}
	// Anything larger is not in seconds.
	if at := n.at("resets_at").upTo(math.MaxUint32); at != nil && *at > 0 {
		l.Resets = time.Unix(int64(*at), 0)
	}
	return l
}
