package verify

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	json "github.com/goccy/go-json"

	"fulcrum/internal/files"
)

// Propose suggests checks from the manifests at root. It runs nothing.
func Propose(root string) []string {
	p := project(root)
	// A task runner's targets are the project's own word on how it is checked.
	for _, runner := range [][]string{{"make", "GNUmakefile", "Makefile", "makefile"}, {"just", "justfile", "Justfile", ".justfile"}} {
		if commands := targets(runner[0], p.read(runner[1:]...)); len(commands) > 0 {
			return commands
		}
	}
	commands := slices.Concat(p.node(), p.python())
	for _, known := range []struct {
		manifests, commands []string
	}{
		{[]string{"go.mod"}, []string{"go vet ./...", "go test ./..."}},
		{[]string{"Cargo.toml"}, []string{"cargo test"}},
		{[]string{"pom.xml"}, []string{p.wrapper("mvnw", "mvn") + " test"}},
		{[]string{"build.gradle", "build.gradle.kts"}, []string{p.wrapper("gradlew", "gradle") + " check"}},
		{[]string{"*.sln", "*.slnx", "*.csproj", "*.fsproj"}, []string{"dotnet test"}},
		{[]string{"deno.json", "deno.jsonc"}, []string{"deno test"}},
		{[]string{"mix.exs"}, []string{"mix test"}},
		{[]string{"Package.swift"}, []string{"swift test"}},
		{[]string{"build.zig"}, []string{"zig build test"}},
		{[]string{".rspec"}, []string{"bundle exec rspec"}},
		{[]string{"phpunit.xml", "phpunit.xml.dist"}, []string{"vendor/bin/phpunit"}},
	} {
		if p.has(known.manifests...) {
			commands = append(commands, known.commands...)
		}
	}
	return commands
}

// A project is the folder that holds the manifests.
type project string

func (p project) has(patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		found, _ := fs.Glob(os.DirFS(string(p)), pattern)
		return len(found) > 0
	})
}

// read returns the first of the files that can be read.
func (p project) read(names ...string) string {
	for _, name := range names {
		if text, err := files.ReadText(filepath.Join(string(p), name)); err == nil {
			return text
		}
	}
	return ""
}

func (p project) wrapper(script, program string) string {
	if p.has(script) {
		return "./" + script
	}
	return program
}

// targets proposes nothing unless one of them tests.
func targets(runner, rules string) []string {
	has := func(target string) bool {
		return strings.Contains("\n"+rules, "\n"+target+":") && !strings.Contains("\n"+rules, "\n"+target+":=")
	}
	var commands []string
	for _, target := range []string{"lint", "check", "test"} {
		if has(target) {
			commands = append(commands, runner+" "+target)
		}
	}
	if !has("check") && !has("test") {
		return nil
	}
	return commands
}

func (p project) node() (commands []string) {
	var manifest struct {
		Scripts        map[string]string
		PackageManager string
	}
	_ = json.Unmarshal([]byte(p.read("package.json")), &manifest) // what cannot be read proposes nothing
	manager := "npm"
	for _, name := range []string{"bun", "yarn", "pnpm"} {
		if strings.HasPrefix(manifest.PackageManager, name+"@") || manifest.PackageManager == "" && p.has(name+".lock*", name+"-lock.yaml") {
			manager = name
		}
	}
	for _, name := range []string{"lint", "typecheck", "type-check", "check", "test"} {
		switch script := manifest.Scripts[name]; {
		case script == "", strings.Contains(script, "no test specified"):
		case name == "test" && manager != "bun": // `bun test` is not the script
			commands = append(commands, manager+" test")
		default:
			commands = append(commands, manager+" run "+name)
		}
	}
	return commands
}

func (p project) python() (commands []string) {
	if !p.has("pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini", "requirements*.txt") {
		return nil
	}
	runner := ""
	if p.has("uv.lock") {
		runner = "uv run "
	} else if p.has("poetry.lock") {
		runner = "poetry run "
	}
	manifest := p.read("pyproject.toml")
	if strings.Contains(manifest, "[tool.ruff") || p.has("ruff.toml", ".ruff.toml") {
		commands = append(commands, runner+"ruff check .")
	}
	if strings.Contains(manifest, "[tool.mypy") || p.has("mypy.ini") {
		commands = append(commands, runner+"mypy .")
	}
	if p.has("manage.py") && !strings.Contains(manifest, "pytest") && !p.has("pytest.ini") {
		return append(commands, runner+"python manage.py test")
	}
	return append(commands, runner+"pytest")
}
