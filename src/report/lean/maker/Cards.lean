/-! ## Cards and their three rules -/

structure Card where
  requirement : Cell → Prop
  envelope : Cell → Prop
  height : Nat

/-- Wherever the card is placed: if Maker owns the requirement, and the envelope is on the board
and clear of Breaker, then Maker has won, or wins within the height. -/
def Card.Valid (card : Card) : Prop :=
  ∀ place, IsPlacement place → ∀ (board : Cell → Prop) maker breaker n, card.height ≤ n →
    (∀ c, card.requirement c → place c ∈ maker) →
    (∀ c, card.envelope c → board (place c) ∧ place c ∉ breaker) →
    HasCopy maker ∨ Wins board n maker breaker

/-- Bases: a shape lacks only the pivot. -/
theorem Card.base {card : Card} {shape} (pivot : Cell) (listed : shape ∈ shapes) (tall : 0 < card.height)
    (inside : card.envelope pivot) (owned : ∀ c ∈ shape, card.requirement c ∨ c = pivot) :
    card.Valid := by
  intro place ⟨turn, member, dx, dy, formula⟩ board maker breaker n enough owns clear
  have copy (stones) (more : ∀ c ∈ maker, c ∈ stones) (has : place pivot ∈ stones) :
      HasCopy stones :=
    ⟨shape, listed, turn, member, dx, dy, fun c hc =>
      formula c ▸ (owned c hc).elim (fun h => more _ (owns c h)) (· ▸ has)⟩
  obtain ⟨n, rfl⟩ := Nat.exists_eq_add_one.2 (Nat.lt_of_lt_of_le tall enough)
  by_cases taken : place pivot ∈ maker
  · exact .inl (copy _ (fun _ => id) taken)
  · exact .inr ⟨_, ⟨(clear _ inside).1, taken, (clear _ inside).2⟩,
      .inl (copy _ (fun _ => .tail _) (.head _))⟩

/-- Placement: a card may be turned, mirrored and shifted, and may ask for more than it needs. -/
theorem Card.Valid.place {card image : Card} (valid : card.Valid) {move} (moves : IsPlacement move)
    (requirement : ∀ c, card.requirement c → image.requirement (move c))
    (envelope : ∀ c, card.envelope c → image.envelope (move c))
    (height : card.height ≤ image.height) : image.Valid :=
  fun _ placement board maker breaker n enough owns clear =>
    valid _ (placement.comp moves) board maker breaker n (Nat.le_trans height enough)
      (fun c h => owns _ (requirement c h)) (fun c h => clear _ (envelope c h))

/-- `child` is valid, and applies once Maker has added the pivot to `card`. -/
structure Card.Follows (card : Card) (pivot : Cell) (child : Card) : Prop where
  valid : child.Valid
  height : child.height < card.height
  requirement : ∀ c, child.requirement c → card.requirement c ∨ c = pivot
  envelope : ∀ c, child.envelope c → card.envelope c

/-- Combination: some child follows the pivot, and each free cell is avoided by one that does. -/
theorem Card.combination {card first : Card} (pivot : Cell) (inside : card.envelope pivot)
    (follows : card.Follows pivot first)
    (answers : ∀ c, card.envelope c → ¬(card.requirement c ∨ c = pivot) →
      ∃ child, card.Follows pivot child ∧ ¬child.envelope c) : card.Valid := by
  intro place placement board maker breaker n enough owns clear
  obtain ⟨n, rfl⟩ :=
    Nat.exists_eq_add_one.2 (Nat.zero_lt_of_lt (Nat.lt_of_lt_of_le follows.height enough))
  have lower {child} (follows : card.Follows pivot child) : child.height ≤ n :=
    Nat.le_of_lt_succ (Nat.lt_of_lt_of_le follows.height enough)
  by_cases taken : place pivot ∈ maker
  -- Maker owns the pivot already, so a child applies at once.
  · exact follows.valid place placement board maker breaker _ (Nat.le_succ_of_le (lower follows))
      (fun c h => (follows.requirement c h).elim (owns c) (· ▸ taken))
      (fun c h => clear c (follows.envelope c h))
  refine .inr ⟨_, ⟨(clear _ inside).1, taken, (clear _ inside).2⟩, ?_⟩
  refine Classical.or_iff_not_imp_left.2 fun unfinished => ?_
  have owned c (h : card.requirement c ∨ c = pivot) : place c ∈ place pivot :: maker :=
    h.elim (fun h => .tail _ (owns c h)) (· ▸ .head _)
  have wins {child} (follows : card.Follows pivot child) (stones)
      (avoids : ∀ c, child.envelope c → place c ∉ stones) :=
    (follows.valid place placement board _ stones n (lower follows)
      (fun c h => owned c (follows.requirement c h))
      (fun c h => ⟨(clear c (follows.envelope c h)).1, avoids c h⟩)).resolve_left unfinished
  constructor
  -- Were Breaker to pass, Maker would have a winning claim; so a cell is free.
  · match n, wins follows breaker fun c h => (clear c (follows.envelope c h)).2 with
    | _ + 1, ⟨cell, free, _⟩ => exact ⟨cell, free⟩
  intro reply free
  suffices ∃ child, card.Follows pivot child ∧ ∀ c, child.envelope c → place c ≠ reply from
    let ⟨_, follows, avoids⟩ := this
    wins follows _ fun c h =>
      List.not_mem_cons_of_ne_of_not_mem (avoids c h) (clear c (follows.envelope c h)).2
  by_cases hit : ∃ c, card.envelope c ∧ place c = reply
  · obtain ⟨cell, within, rfl⟩ := hit
    obtain ⟨child, follows, avoids⟩ := answers cell within fun h => free.2.1 (owned cell h)
    exact ⟨child, follows, fun c h same => avoids (placement.injective same ▸ h)⟩
  · exact ⟨first, follows, fun c h same => hit ⟨c, follows.envelope c h, same⟩⟩
