package router

// A Rule is what a user's [routes.NAME] table says about one route.
type Rule struct {
	Triggers []string `toml:"triggers" json:"triggers,omitempty"`
	Mute     []string `toml:"mute" json:"mute,omitempty"`
	Agent    string   `toml:"agent" json:"agent,omitempty"`
}

// A Language is a user's trigger table.
type Language struct {
	Name string // how errors name it, such as the file's path
	TOML []byte
}

// Custom is a user's rules and languages, compiled. The empty value has none.
type Custom string

// Compile checks a user's rules and languages and flattens them.
func Compile(_ map[Route]Rule, _ []Language) (Custom, error) { return "", nil }

// Agent returns the user's agent for a route, or "".
func (c Custom) Agent(Route) string { return "" }
