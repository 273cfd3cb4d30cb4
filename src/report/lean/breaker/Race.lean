/-! ## Breaker in the strong game -/

namespace Breaker

variable {board : Cell → Prop} {maker breaker : List Cell} {n : Nat}

abbrev Resists (n board maker breaker) := Holds n (threats board maker breaker) (builds board maker breaker)

theorem Holds.no_copy (holds : Resists n board maker breaker) : ¬HasCopy maker :=
  Stops.no_copy (n := 0) (holds.fewer (Nat.zero_le n))

/-- Where the reply that stops Maker is not free, any other will do. -/
theorem Holds.free_reply {reply} (holds : Resists n board maker (reply :: breaker))
    (room : ∃ other, Free board maker breaker other) :
    ∃ reply, Free board maker breaker reply ∧ Resists n board maker (reply :: breaker) := by
  by_cases free : Free board maker breaker reply
  · exact ⟨reply, free, holds⟩
  · exact room.imp fun _ other => ⟨other,
      holds.mono (fun _ threat => .self (threats_mono threat (by grind [Free])))
      fun _ ⟨_, threat, _⟩ => .self (threats_mono threat (by grind [Free]))⟩

theorem Holds.no_win (holds : Resists n board maker breaker) : ¬WinsFirst board n maker breaker := by
  induction n generalizing maker breaker with
  | zero => exact id
  | succ n ih =>
    rintro ⟨claim, free, wins⟩
    obtain ⟨reply, ⟨slow, _, ⟨shape, listed, turn, member, dx, dy, copy⟩, owned⟩ | holds⟩ := holds claim
    · obtain ⟨⟨other, room⟩, wins⟩ := wins.resolve_left fun ⟨shape, listed, turn, member, dx, dy, copy⟩ =>
        slow (.self ⟨shape, listed, turn, member, dx, dy,
          fun c h _ same => by have := copy c h; grind [Free]⟩)
      have built {stone} (same : Free board (claim :: maker) breaker reply → stone = reply) :
          HasCopy (stone :: breaker) :=
        ⟨shape, listed, turn, member, dx, dy,
          fun c h => by have := copy c h _ rfl; clear copy ih wins; grind [Free]⟩
      by_cases vacant : Free board (claim :: maker) breaker reply
      · exact (wins reply vacant).1 (built fun _ => rfl)
      · exact (wins other room).1 (built (absurd · vacant))
    have holds : Resists n board (claim :: maker) (reply :: breaker) :=
      holds.mono (fun _ threat => .self (.self (threats_mono threat (by grind [Free]))))
        fun _ ⟨_, ⟨_, threat, _⟩, _⟩ => .self (threats_mono threat (by grind [Free]))
    obtain ⟨room, wins⟩ := wins.resolve_left (Holds.no_copy holds)
    obtain ⟨reply, free, holds⟩ := Holds.free_reply holds room
    exact ih holds (wins reply free).2

theorem Holds.maker_to_move (holds : Resists n board maker breaker) :
    ¬(HasCopy maker ∨ WinsFirst board n maker breaker) := (·.elim (no_copy holds) (no_win holds))

theorem Holds.breaker_to_move {reply} (holds : Resists n board maker (reply :: breaker)) :
    ¬(HasCopy maker ∨ (∃ reply, Free board maker breaker reply) ∧ ∀ reply, Free board maker breaker reply →
      ¬HasCopy (reply :: breaker) ∧ WinsFirst board n maker (reply :: breaker)) :=
  (·.elim (no_copy holds) fun ⟨room, wins⟩ =>
    have ⟨reply, free, holds⟩ := free_reply holds room
    no_win holds (wins reply free).2)

end Breaker
