// Package domain holds the rules of m×n, k-in-a-row games and the service that
// plays them on an append-only log.
//
// [Board] is the one implementation of the rules. A [Record] is what is stored:
// a game's [Setup] and its log. [Replay] turns it into a [Game]. [Service] loads
// a record, judges a request and appends the outcome, through interfaces that
// this package declares and knows no implementation of.
package domain
