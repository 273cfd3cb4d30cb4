/-! ## Cards in the strong game -/

theorem IsPlacement.inverse {place} (placement : IsPlacement place) :
    ∃ back, IsPlacement back ∧ ∀ c, place (back c) = c := by
  obtain ⟨turn, member, dx, dy, formula⟩ := placement
  have : ∀ f ∈ symmetries, ∃ g ∈ symmetries, (1, 0) = f (g (1, 0)) ∧ (0, 1) = f (g (0, 1)) := by
    decide +kernel
  obtain ⟨back, listed, undoes⟩ := this turn member
  refine ⟨_, .comp (outer := back) ⟨back, listed, 0, 0, by simp⟩ (.shift (-dx) (-dy)), fun c => ?_⟩
  rw [formula, ← symmetries_agree member listed (.head _) undoes]
  exact Prod.ext (Int.neg_add_cancel_right ..) (Int.neg_add_cancel_right ..)

open Classical in
/-- How many of a shape's cells have a property. -/
def count (shape : List Cell) (P : Cell → Prop) : Nat := shape.countP (P ·)

theorem count_mono {shape} {P Q : Cell → Prop} (more : ∀ c ∈ shape, P c → Q c) :
    count shape P ≤ count shape Q :=
  List.countP_mono_left (by simpa using more)

theorem count_but_one {P Q : Cell → Prop} {shape d} (listed : shape ∈ shapes) (member : d ∈ shape)
    (more : ∀ c, P c → c ≠ d → Q c) : count shape P ≤ count shape Q + 1 := by
  classical
  have := List.countP_mono_left (l := shape.erase d) (p := (P ·)) (q := (Q ·))
    fun c member => by simpa using (more c · ((shapes_differ _ listed).mem_erase_iff.1 member).1)
  simp only [count, (List.perm_cons_erase member).countP_eq, List.countP_cons]
  grind

/-- Breaker can never own the copy, or lacks more than `k` of its cells. -/
def Lacks (board : Cell → Prop) (maker breaker shape : List Cell) (copy : Cell → Cell) (k : Nat) : Prop :=
  (∃ c ∈ shape, copy c ∉ breaker ∧ (copy c ∈ maker ∨ ¬board (copy c))) ∨ k < count shape (copy · ∉ breaker)

/-- `gain turn anchor k` says that this copy has a gain of `k`. -/
abbrev Gain := Nat → Cell → Nat → Prop

/-- As `Card.Valid`; and if each copy lacks more cells than its gain, then Maker is first. -/
def Card.Races (card : Card) (gain : Gain) : Prop :=
  ∀ place, IsPlacement place → ∀ (board : Cell → Prop) maker breaker n, card.height ≤ n →
    (∀ c, card.requirement c → place c ∈ maker) →
    (∀ c, card.envelope c → board (place c) ∧ place c ∉ breaker) →
    (∀ turn < turnCount, ∀ anchor, ∀ k ≤ (shapeOf turn).length, gain turn anchor k →
      Lacks board maker breaker (shapeOf turn) (fun c => place (landing turn anchor c)) k) →
    ¬HasCopy breaker ∧ (HasCopy maker ∨ WinsFirst board n maker breaker)

/-- Bases: a win by the next claim leaves Breaker no time. -/
theorem Card.Valid.races {card : Card} {gain : Gain} (valid : card.Valid) (height : card.height = 1)
    (zero : ∀ turn < turnCount, ∀ anchor, gain turn anchor 0) : card.Races gain := by
  intro place placement board maker breaker n enough owns clear lacks
  obtain ⟨n, rfl⟩ := Nat.exists_eq_add_one.2 (height ▸ enough)
  refine ⟨fun ⟨shape, listed, f, member, dx, dy, owned⟩ => ?_, (valid place placement board maker breaker 1
    (Nat.le_of_eq height) owns clear).imp_right fun ⟨claim, free, wins⟩ =>
      ⟨claim, free, .inl (wins.resolve_right fun ⟨⟨reply, free⟩, wins⟩ => wins reply free)⟩⟩
  obtain ⟨back, undone, undoes⟩ := placement.inverse
  obtain ⟨turn, small, rfl, anchor, same⟩ := (undone.comp ⟨f, member, dx, dy, fun _ => rfl⟩).copy listed
  have := lacks turn small _ 0 (Nat.zero_le _) (zero turn small anchor)
  simp only [Lacks, same, undoes, count, List.countP_pos_iff] at this
  grind

/-- `move` takes each copy to one of the same shape, whose turn is given by `after`. -/
def Turns (move : Cell → Cell) (after : Nat → Nat) : Prop :=
  ∀ turn < turnCount, after turn < turnCount ∧ shapeOf (after turn) = shapeOf turn ∧
    ∀ anchor c, move (landing turn anchor c) = landing (after turn) (move anchor) c

theorem Turns.tried (number) {after : Nat → Nat} {dx dy} (small : number < symmetries.length)
    (tried : ∀ turn < turnCount, after turn < turnCount ∧ Nat.div (after turn) 8 = Nat.div turn 8 ∧
      ∀ c ∈ [(1, 0), (0, 1)], symmetryAt (after turn) c = symmetries[number] (symmetryAt turn c)) :
    Turns (fun c => ((symmetries[number] c).1 + dx, (symmetries[number] c).2 + dy)) after := by
  intro turn low
  obtain ⟨below, same, agrees⟩ := tried turn low
  refine ⟨below, by simp only [shapeOf, same], fun anchor c => ?_⟩
  have member := List.getElem_mem small
  simp only [landing, arm, show hub (after turn) = hub turn by simp only [hub, same],
    symmetries_agree member (symmetryAt_mem _) (symmetryAt_mem _)
      ⟨agrees _ (.head _), agrees _ (.tail _ (.head _))⟩]
  rw [symmetries_linear member (_ + _, _), symmetries_linear member anchor,
    symmetries_linear member (symmetryAt turn c), symmetries_linear member (symmetryAt turn (hub turn))]
  simp only [Int.mul_add, Int.mul_sub, Prod.mk.injEq]
  omega

theorem Card.Races.place {card image : Card} {gain moved : Gain} (races : card.Races gain) {move after}
    (moves : IsPlacement move) (turns : Turns move after) (height : card.height ≤ image.height)
    (requirement : ∀ c, card.requirement c → image.requirement (move c))
    (envelope : ∀ c, card.envelope c → image.envelope (move c))
    (gains : ∀ turn < turnCount, ∀ anchor, ∀ k ≤ (shapeOf turn).length,
      gain turn anchor k → moved (after turn) (move anchor) k) : image.Races moved :=
  fun _ placement board maker breaker n enough owns clear lacks =>
    races _ (placement.comp moves) board maker breaker n (Nat.le_trans height enough)
      (fun c h => owns _ (requirement c h)) (fun c h => clear _ (envelope c h))
      fun turn small anchor k low h => by
        obtain ⟨below, same, lands⟩ := turns turn small
        simpa only [same, lands] using lacks _ below _ k (same ▸ low) (gains turn small anchor k low h)

/-- Some child, with its guards, follows the pivot and avoids the reply. Each of its gains is on a
blocked copy, or is less than the cells that it keeps clear, or is the card's too, with one more if the
reply is in the copy. -/
def Card.Answers (card : Card) (gain : Gain) (pivot reply : Cell) : Prop :=
  ∃ (child : Card) (own : Gain), child.Races own ∧ card.Follows pivot child ∧ ¬child.envelope reply ∧
    ∀ turn < turnCount, ∀ anchor, ∀ k ≤ (shapeOf turn).length, own turn anchor k →
      (∃ c ∈ shapeOf turn, card.envelope (landing turn anchor c) ∧
        (card.requirement (landing turn anchor c) ∨ landing turn anchor c = pivot)) ∨
      k < count (shapeOf turn) (fun c => child.envelope (landing turn anchor c)) ∨ gain turn anchor k ∧
        ∀ c ∈ shapeOf turn, landing turn anchor c = reply →
          k < (shapeOf turn).length → gain turn anchor (k + 1)

theorem Card.race {card : Card} {gain pivot far} (inside : card.envelope pivot)
    (first : card.Answers gain pivot far)
    (answers : ∀ c, ¬(card.requirement c ∨ c = pivot) → card.Answers gain pivot c) : card.Races gain := by
  intro place placement board maker breaker n enough owns clear lacks
  -- A child applies once Maker has the pivot, and Breaker has replied or passed.
  have wins {reply} (answer : card.Answers gain pivot reply) (mine theirs m) (enough : card.height ≤ m + 1)
      (kept : ∀ c ∈ place pivot :: maker, c ∈ mine)
      (added : ∀ c ∈ theirs, c ∈ breaker ∨ c = place reply ∧ Free board mine breaker c) :
      ¬HasCopy theirs ∧ (HasCopy mine ∨ WinsFirst board m mine theirs) := by
    obtain ⟨child, own, races, follows, avoids, gains⟩ := answer
    have spared c (h : child.envelope c) : place c ∉ theirs := fun stone => (added _ stone).elim
      (clear c (follows.envelope c h)).2 fun same => avoids (placement.injective same.1 ▸ h)
    have owned c (h : card.requirement c ∨ c = pivot) : place c ∈ mine :=
      kept _ (h.elim (fun h => .tail _ (owns c h)) (· ▸ .head _))
    refine races place placement board mine theirs m (by have := follows.height; omega)
      (fun c h => owned c (follows.requirement c h))
      (fun c h => ⟨(clear c (follows.envelope c h)).1, spared c h⟩) fun turn small anchor k low h => ?_
    have blocked c (free : c ∉ breaker) (h : c ∈ mine ∨ ¬board c) : c ∉ theirs ∧ (c ∈ mine ∨ ¬board c) :=
      ⟨fun stone => (added c stone).elim free fun ⟨_, on, unowned, _⟩ => h.elim unowned (· on), h⟩
    have still {j} (low) (h : gain turn anchor j) := (lacks turn small anchor j low h).imp_left
      (Exists.imp fun _ => And.imp_right fun h => blocked _ h.1 (h.2.imp_left (kept _ <| .tail _ ·)))
    rcases gains turn small anchor k low h with ⟨c, member, inside, mine⟩ | many | ⟨same, more⟩
    · exact .inl ⟨c, member, blocked _ (clear _ inside).2 (.inl (owned _ mine))⟩
    · exact .inr (Nat.lt_of_lt_of_le many (count_mono fun c _ => spared _))
    refine (still low same).elim .inl fun many => ?_
    by_cases hit : ∃ d ∈ shapeOf turn, landing turn anchor d = reply
    · obtain ⟨d, member, rfl⟩ := hit
      have short : k < (shapeOf turn).length := Nat.lt_of_lt_of_le many List.countP_le_length
      refine (still short (more d member rfl short)).imp_right fun many =>
        Nat.lt_of_succ_lt_succ (Nat.lt_of_lt_of_le many
          (count_but_one (shapeOf_mem small) member fun c free other stone => ?_))
      exact (added _ stone).elim free fun h =>
        other ((placement.comp (landing_placement turn _)).injective h.1)
    · exact .inr (Nat.lt_of_lt_of_le many (count_mono fun c member free stone =>
        (added _ stone).elim free fun h => hit ⟨c, member, placement.injective h.1⟩))
  by_cases taken : place pivot ∈ maker
  · exact wins first maker breaker n (by omega) (by simpa) fun _ => .inl
  obtain ⟨n, rfl⟩ : ∃ m, n = m + 1 :=
    have ⟨_, _, _, follows, _⟩ := first
    ⟨n - 1, by have := follows.height; omega⟩
  have passed := wins first _ breaker n enough (fun _ => id) fun _ => .inl
  refine ⟨passed.1, .inr ⟨_, ⟨(clear _ inside).1, taken, (clear _ inside).2⟩, ?_⟩⟩
  refine Classical.or_iff_not_imp_left.2 fun unfinished => ⟨?_, fun reply free => ?_⟩
  · match n, passed.2.resolve_left unfinished with
    | _ + 1, ⟨cell, free, _⟩ => exact ⟨cell, free⟩
  obtain ⟨back, -, undoes⟩ := placement.inverse
  have answer := answers (back reply) fun h =>
    free.2.1 (undoes reply ▸ h.elim (fun h => .tail _ (owns _ h)) (· ▸ .head _))
  exact (wins answer _ (reply :: breaker) n enough (fun _ => id) (by grind)).imp_right
    (·.resolve_left unfinished)
