// The shapes that the server sends. /api/v1/docs/ describes every field. Pairs are by seat.

/**
 * @typedef {string} Card Rank then suit, as in "TH".
 * @typedef {"ruff" | "sequences" | "sets"} Part
 * @typedef {{size?: number, pips?: number, rank?: string, cards?: Card[]}} Holding
 * @typedef {{part: Part, elder: Holding, answer: string, younger: Holding, best: Holding[], proved: boolean[]}} Call
 * @typedef {{leader: number, lead: Card, reply: Card, winner: number}} Trick
 * @typedef {{seat: number, column: string, points: number, reason: string, count: number, card: Card, holdings: Holding[]}} Score
 * @typedef {{seat: number, name: string, outcome: string, opponent_scored_in: string}} Bonus
 */

/**
 * @typedef {object} Deal
 * @property {number} number
 * @property {number} dealer
 * @property {Call[]} calls
 * @property {Trick[]} tricks
 * @property {number[]} tricks_won
 * @property {Score[]} scores
 * @property {Bonus[]} bonuses
 * @property {number[]} points
 */

/**
 * @typedef {object} Legal
 * @property {{least: number, most: number}} exchange
 * @property {boolean} blank
 * @property {number[]} blank_counts
 * @property {Part} call
 * @property {Card[]} full_call
 * @property {Card[]} play
 * @property {boolean} pique
 * @property {Part[]} proofs
 * @property {boolean} turn_up_stock
 */

/**
 * @typedef {object} Player Cards that the viewer may not see are null.
 * @property {Card[]} hand
 * @property {number} hand_count
 * @property {Card[]} dealt
 * @property {boolean} declared_blank
 * @property {number} blank_count
 * @property {number} discard_count
 * @property {Card[]} discards
 * @property {Card[]} drawn
 */

/**
 * @typedef {object} Play The cards and the score, as one seat, a spectator or the referee may know them.
 * @property {number} seat
 * @property {number} target
 * @property {number} last_deal
 * @property {string} phase
 * @property {number} deal_number
 * @property {number} dealer
 * @property {number} turn
 * @property {Legal} legal
 * @property {Card[][]} cuts
 * @property {Player[]} players
 * @property {{card: Card, drawn_by: number}[]} stock
 * @property {number} stock_left
 * @property {boolean} stock_turned_up
 * @property {Card} lead
 * @property {number} leader
 * @property {Deal} deal
 * @property {Deal[]} earlier
 * @property {number[]} totals
 * @property {boolean} points_hidden
 * @property {{seat: number, points: number}[]} adjustments
 * @property {boolean} time_called
 */

/**
 * @typedef {object} View A live game.
 * @property {string} id
 * @property {number} seat
 * @property {{clock: object}} terms
 * @property {"waiting" | "playing" | "held" | "closed"} status
 * @property {number} number
 * @property {boolean[]} ready
 * @property {number} away
 * @property {boolean} has_begun
 * @property {string} seed_hash
 * @property {number[]} time_left_ms
 * @property {boolean} clock_is_running
 * @property {boolean} paused
 * @property {{winner: number}} outcome
 * @property {Play} play
 */

/**
 * @typedef {{kind: string, card?: Card, cards?: Card[], count?: number, part?: string}} Choice
 * @typedef {Choice & {number: number, key: string}} Move
 * @typedef {{ms: number, readAt?: number}} Clock It runs from `readAt`, a time of `performance.now()`, if that is given.
 * @typedef {Node | string | number | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

/**
 * @typedef {object} Scene All that the renderer draws. The live table adds its own parts to the replay's.
 * @property {Play} play
 * @property {string[]} names
 * @property {number} near The seat at the bottom.
 * @property {Clock[]} [clocks]
 * @property {boolean[]} [present]
 * @property {Card} [reply] A card on its way to the trick, which the server has yet to take.
 * @property {Child} [tools] Buttons for the bar at the top.
 * @property {Child} [notices] What lies above the cards in the middle.
 * @property {boolean} [isCleared] No cards lie in the middle.
 * @property {Child} [turn] The prompt and the hand to pick from, in place of the near hand.
 */

export {};
