package main

import (
	"fmt"
	"log"
	"slices"
	"strconv"
	"time"
)

// row is a figure, its target, and the readings that it comes from.
type row struct {
	measure, target, from string
	value                 float64
	met                   bool
}

func (r row) String() string {
	value := strconv.FormatFloat(r.value, 'f', 2, 64)
	if r.value >= 100 {
		value = strconv.FormatFloat(r.value, 'f', 0, 64)
	}
	if !r.met {
		value += " **short**"
	}
	return fmt.Sprintf("| %s | %s | %s | %s |", r.measure, value, r.target, r.from)
}

func (b *bench) atLeast(measure string, value, target float64, from string) {
	b.add(row{measure, fmt.Sprint("≥ ", target), from, value, value >= target})
}

func (b *bench) atMost(measure string, value, target float64, from string) {
	b.add(row{measure, fmt.Sprint("≤ ", target), from, value, value <= target})
}

// ratioAtMost adds one time as a multiple of another.
func (b *bench) ratioAtMost(measure string, took, base time.Duration, target float64) {
	b.atMost(measure, float64(took)/float64(base), target, ms(took)+" ÷ "+ms(base))
}

func (b *bench) add(r row) {
	log.Print(r)
	b.rows = append(b.rows, r)
}

func ms(d time.Duration) string {
	if d >= 100*time.Millisecond {
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.2f ms", d.Seconds()*1000)
}

// timings are the durations of like requests.
type timings []time.Duration

func (t timings) percentile(p int) time.Duration {
	slices.Sort(t)
	return t[(len(t)*p+99)/100-1]
}

func (t timings) mean() time.Duration {
	var sum time.Duration
	for _, d := range t {
		sum += d
	}
	return sum / time.Duration(len(t))
}
