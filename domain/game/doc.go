// Package game holds the rules of m×n, k-in-a-row games. It is pure: it reads no
// clock and no store, and imports nothing else of this project.
//
// [Board] places marks and finds lines, under a [Rule] that has a file of its own. A [Record]
// is what is stored of a game: its
// [Setup] and its log. [Replay] turns a record into a [Game], and [Game.Apply] judges
// one more row. Whatever the rules refuse is an [Error].
package game
