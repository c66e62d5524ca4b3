// Package fit makes the router's data from its trigger tables and its corpus.
//
// The result is the same on every machine: the seed is fixed, and each product
// is rounded by a conversion, which keeps the compiler from fusing it with a sum.
package fit

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"fulcrum/router/internal/flat"
	"fulcrum/router/internal/model"
	"fulcrum/router/internal/signal"
)

// maxSignals bounds the size of the model, every page of which a hook may have to map.
const maxSignals = 24_000

// An Example is the signals of a labelled prompt.
type Example struct {
	Signals     []signal.Signal
	Route, Also int // equal if only one is right
	// Skip is the share of epochs that leave it out.
	Skip float64
}

// Weights fits a model to the commonest signals. Framed examples repeat
// themselves, so only the written ones say how common a signal is.
func Weights(written, framed []Example) model.Model {
	uses := map[flat.Key]int{}
	for _, e := range written {
		seen := map[flat.Key]bool{}
		for _, s := range e.Signals {
			if !seen[s.Key] {
				seen[s.Key] = true
				uses[s.Key]++
			}
		}
	}
	keys := slices.SortedFunc(maps.Keys(uses), func(a, b flat.Key) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) })
	n := newNetwork()
	for _, key := range keys[:min(len(keys), maxSignals)] {
		n.add(key, uses[key])
	}
	n.train(slices.Concat(written, framed))

	entries := map[flat.Key]string{}
	for key, weights := range n.signals {
		entries[key] = pack(weights[:])
	}
	entries[model.Votes] = pack(n.votes[:])
	return model.Model(flat.Build(entries))
}

func pack(weights []weight) string {
	packed := make([]byte, len(weights))
	for i, w := range weights {
		packed[i] = byte(int8(max(-127, min(127, math.Round(w.mean/model.Step)))))
	}
	return string(packed)
}
