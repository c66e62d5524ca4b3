package prose

// markGrammar finds the negated words, and the questions that lack their mark.
func markGrammar(clauses []Clause) {
	lean := englishLean(clauses)
	for i := range clauses {
		c := &clauses[i]
		c.Question = c.Question || opensQuestion(*c)
		negated := false
		for j := range c.Words {
			word := c.Words[j].Text
			c.Words[j].Negated = negated
			// Portuguese "no" means "in the". With no other clue, it negates only when it opens a clause.
			negated = negated || negates(word) || word == "no" && (lean > 0 || lean == 0 && j == 0) || word == "n" && lean < 0
		}
	}
}

func negates(word string) bool {
	switch word {
	case "not", "never", "without", "nor", "neither", "cannot", "nothing", "dont", "doesnt", "didnt", "isnt", "arent", "wasnt", "werent",
		"cant", "couldnt", "wont", "wouldnt", "shouldnt", "mustnt", "neednt", "hasnt", "havent", "aint",
		"nao", "naum", "nunca", "jamais", "nem", "sem", "nada", "nenhum", "nenhuma":
		return true
	}
	return false
}

func opensQuestion(c Clause) bool {
	switch c.Words[0].Text {
	case "why", "whats", "wheres", "hows", "qual", "quais", "cade", "quantos", "quantas":
		return true
	case "what", "how", "where", "which", "who", "is", "are", "does", "did", "onde", "quem", "pq", "porque":
		return c.Opens
	}
	for _, phrase := range [...]string{"should i", "should we", "can i", "do i", "do we", "do you", "por que", "o que", "sera que"} {
		if c.At(0, phrase) {
			return true
		}
	}
	return false
}

// englishLean is positive for English and negative for Portuguese.
func englishLean(clauses []Clause) int {
	lean := 0
	for _, c := range clauses {
		for _, w := range c.Words {
			switch w.Text {
			case "the", "is", "are", "it", "its", "to", "and", "but", "of", "in", "on", "this", "that", "you", "i", "we", "with", "there", "theres",
				"please", "need", "have", "has", "yet", "more", "longer", "now", "just", "not", "dont", "my", "be", "was", "still":
				lean++
			case "o", "os", "de", "da", "que", "e", "em", "na", "um", "uma", "para", "pra", "pro", "com", "nao", "esta", "ta", "isso", "esse", "essa",
				"meu", "minha", "voce", "vc", "eu", "tem", "por", "se", "mas", "agora", "pode", "faz", "faca", "erro", "ainda", "tudo":
				lean--
			}
		}
	}
	return lean
}
