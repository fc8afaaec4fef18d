//go:build train

package main

import (
	"fmt"
	"maps"
	"slices"
)

// forecast is a chance, and the result that followed.
type forecast struct{ chance, result float64 }

func report(byFolder map[string][]forecast) {
	var all []forecast
	fmt.Println("| Games | Positions | Brier score | Of a constant 0.5 |\n| --- | --- | --- | --- |")
	for _, folder := range slices.Sorted(maps.Keys(byFolder)) {
		printBrier(folder, byFolder[folder])
		all = append(all, byFolder[folder]...)
	}
	printBrier("all", all)
	printReliability(all)
}

func printBrier(name string, forecasts []forecast) {
	var brier, constant float64
	for _, f := range forecasts {
		brier += (f.chance - f.result) * (f.chance - f.result)
		constant += (0.5 - f.result) * (0.5 - f.result)
	}
	n := float64(len(forecasts))
	fmt.Printf("| %s | %.0f | %.3f | %.3f |\n", name, n, brier/n, constant/n)
}

// printReliability prints what the favoured side scored at each level of confidence.
func printReliability(forecasts []forecast) {
	var bins [5]struct{ count, chance, result float64 }
	for _, f := range forecasts {
		if f.chance < 0.5 {
			f = forecast{1 - f.chance, 1 - f.result}
		}
		bin := &bins[int((f.chance-0.5)*10)]
		bin.count, bin.chance, bin.result = bin.count+1, bin.chance+f.chance, bin.result+f.result
	}
	fmt.Println("\n| Chance of the favoured side | Positions | Mean chance | Mean result |\n| --- | --- | --- | --- |")
	for i, bin := range bins {
		fmt.Printf("| %d–%d%% | %.0f | %.0f%% | %.0f%% |\n", 50+10*i, 60+10*i, bin.count, 100*bin.chance/bin.count, 100*bin.result/bin.count)
	}
}
