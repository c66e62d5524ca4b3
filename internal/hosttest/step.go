//go:build hosts

package hosttest

// Args are the arguments of a tool call, whose shape only the host knows.
type Args map[string]any

// reply is one answer of the model: words, or a tool call.
type reply struct {
	id   string
	text string
	tool string
	args any
}

// Step is one thing the model does. A host may need several replies for it.
type Step func(*Request) []reply

// Say answers in words, which ends the turn.
func Say(text string) Step {
	return func(*Request) []reply { return []reply{{text: text}} }
}

// Shell runs a command with the host's shell tool.
func Shell(command string) Step {
	return func(r *Request) []reply { return []reply{r.Host.shell(command)} }
}

// Write creates a file with the host's editing tool. The path is relative to the project.
func Write(path, content string) Step {
	return func(r *Request) []reply { return []reply{r.Host.write(r.project+"/"+path, content)} }
}

// Delegate starts a sub-agent and waits for it. Script the sub-agent with its brief as the cue.
func Delegate(agent, brief string) Step {
	return func(r *Request) []reply { return r.Host.delegate(agent, brief) }
}

// Propose puts a plan before the user. The host must be in plan mode.
func Propose(plan string) Step {
	return func(r *Request) []reply { return r.Host.propose(r, plan) }
}

// Call calls a tool by the host's own name for it. On Codex the name is "namespace.tool", and
// a string in place of [Args] is the input of a free-form tool.
func Call(tool string, args any) Step {
	return func(*Request) []reply { return []reply{{tool: tool, args: args}} }
}
