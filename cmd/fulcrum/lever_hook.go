package main

import "fulcrum/hooks"

func levers() hooks.Levers { return nil }
