package hooks

// Parsers is the work that needs a shell or YAML parser. Those libraries take
// longer to start than most events take to answer, so this package does not
// import them: main hands them to the few calls that need them.
type Parsers struct {
	Judge  Judge
	Levers Levers
}

// NeedsParsers reports whether the call can be answered only with Parsers.
func (c *Call) NeedsParsers() bool { return c.err == nil && (c.needsJudge() || c.needsLevers()) }
