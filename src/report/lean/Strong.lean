/-- THIS FILE IS ABOUT THE STRONG GAME, in which the first player to own a copy wins. `WinsFirst` is
`Wins` with one more condition: no reply gives Breaker a copy. -/
def WinsFirst (board : Cell → Prop) : Nat → List Cell → List Cell → Prop
  | 0, _, _ => False
  | n + 1, maker, breaker => ∃ claim, Free board maker breaker claim ∧
      (HasCopy (claim :: maker) ∨
        (∃ reply, Free board (claim :: maker) breaker reply) ∧
        ∀ reply, Free board (claim :: maker) breaker reply →
          ¬HasCopy (reply :: breaker) ∧ WinsFirst board n (claim :: maker) (reply :: breaker))
