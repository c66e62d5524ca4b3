// Command generate writes the router's data. Run it with `go generate ./router`.
package main

import (
	"log"

	"fulcrum/internal/files"
	"fulcrum/router/internal/fit"
)

func main() {
	log.SetFlags(0)
	data, err := fit.Data(".")
	if err != nil {
		log.Fatal(err)
	}
	for path, content := range data {
		if err := files.Write(path, []byte(content), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
