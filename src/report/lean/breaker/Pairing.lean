/-! ## The checker of pairings -/

namespace Breaker

theorem Stops.pairing {n} (partner : Cell → Cell) :
    Stops n fun Y => ∃ c, Y c ∧ Y (partner c) ∧ partner c ≠ c ∧ partner (partner c) = c := by
  induction n with
  | zero => exact fun ⟨_, ⟨c, owned, _⟩, empty⟩ => empty c owned
  | succ n ih =>
    exact fun claim => ⟨partner claim, ih.mono fun _ ⟨_, ⟨c, _⟩, _⟩ => .self ⟨c, by grind⟩⟩

/-- Pairs that repeat with a period. `steps` has four hexadecimal digits for each cell of one period,
row by row from the right: the columns and then the rows to its partner, each plus 128. -/
structure Pairing where
  (width height steps : Nat)

def Pairing.step (p : Pairing) (c : Cell) : Cell :=
  let digits := p.steps >>> (16 * ((c.2 % p.height).toNat * p.width + (c.1 % p.width).toNat))
  (Int.subNatNat (digits % 256) 128, Int.subNatNat (digits / 256 % 256) 128)

def Pairing.partner (p : Pairing) (c : Cell) : Cell := (c.1 + (p.step c).1, c.2 + (p.step c).2)

def Pairing.hasPair (p : Pairing) (cells : List Cell) : Bool :=
  ∃ c ∈ cells, p.partner c ∈ cells ∧ p.partner c ≠ c ∧ p.partner (p.partner c) = c

def Pairing.harmless (p : Pairing) (onBoard : Cell → Bool) (maker breaker : List Cell) (turn : Nat)
    (anchor : Cell) : Bool :=
  p.hasPair (lacking maker turn anchor) || blocked onBoard maker breaker turn anchor

theorem Pairing.stops (p : Pairing) {board : Cell → Prop} {onBoard maker breaker n}
    (decides : ∀ c, board c → onBoard c)
    (each : ∀ turn < turnCount, ∀ anchor,
      (∀ c ∈ shapeOf turn, landing turn anchor c ∈ maker ∨ board (landing turn anchor c)) →
      p.harmless onBoard maker breaker turn anchor) : Stops n (threats board maker breaker) := by
  refine (Stops.pairing p.partner).mono fun Y threat => .self ?_
  obtain ⟨turn, small, anchor, copy⟩ := threats_landing threat
  have needed c (member : c ∈ lacking maker turn anchor) : Y c ∧ board c ∧ c ∉ breaker := by grind [lacking]
  rcases Bool.or_eq_true_iff.1 (each turn small anchor (by grind)) with paired | stopped
  · obtain ⟨c, first, second, pair⟩ := of_decide_eq_true paired
    exact ⟨c, (needed _ first).1, (needed _ second).1, pair⟩
  · grind [blocked]

def allAnchors (w h : Nat) (test : Nat → Cell → Bool) : Bool :=
  allBelow w fun x => allBelow h fun y => allBelow turnCount fun turn => test turn (x, y)

theorem allAnchors_sound {w h test turn anchor} (checked : allAnchors w h test) (small : turn < turnCount)
    (inside : inRectangle w h anchor) : test turn anchor := by
  simp only [allAnchors, allBelow_iff] at checked
  replace inside := of_decide_eq_true inside
  have := checked anchor.1.toNat (by omega) anchor.2.toNat (by omega) turn small
  rwa [Int.toNat_of_nonneg inside.1, Int.toNat_of_nonneg inside.2.2.1] at this

def Pairing.checkBoard (p : Pairing) (maker breaker : List Cell) (w h : Nat) : Bool :=
  maker.all (inRectangle w h) ∧ allAnchors w h (p.harmless (inRectangle w h) maker breaker)

theorem Pairing.on_board {p : Pairing} {maker breaker w h n} (checked : p.checkBoard maker breaker w h) :
    Stops n (threats (rectangle w h) maker breaker) := by
  obtain ⟨stones, each⟩ := of_decide_eq_true checked
  exact p.stops inRectangle_complete fun turn small anchor copy => allAnchors_sound each small <|
    landing_hub turn anchor ▸
      (copy _ (hub_mem small)).elim (List.all_eq_true.1 stones _) (inRectangle_complete _)

/-- Every copy of one period holds a pair, and Maker's stones spoil none that matters. -/
def Pairing.checkPeriod (p : Pairing) (maker breaker : List Cell) (onBoard : Cell → Bool) : Bool :=
  0 < p.width ∧ 0 < p.height ∧
    allAnchors p.width p.height (fun turn anchor => p.hasPair ((shapeOf turn).map (landing turn anchor))) ∧
    allThrough maker (p.harmless onBoard maker breaker)

theorem Pairing.everywhere {p : Pairing} {board : Cell → Prop} {maker breaker onBoard n}
    (checked : p.checkPeriod maker breaker onBoard) (decides : ∀ c, board c → onBoard c) :
    Stops n (threats board maker breaker) := by
  obtain ⟨wide, tall, period, stones⟩ := of_decide_eq_true checked
  refine p.stops decides fun turn small anchor _ => ?_
  by_cases touches : ∃ c ∈ shapeOf turn, landing turn anchor c ∈ maker
  · exact allThrough_sound stones small touches
  let move (c : Cell) : Cell := (c.1 + p.width * (anchor.1 / p.width), c.2 + p.height * (anchor.2 / p.height))
  have repeats c : p.partner (move c) = move (p.partner c) := by
    simp only [partner, step, move, Int.add_mul_emod_self_left, Int.add_right_comm]
  have moved c (member : c ∈ (shapeOf turn).map (landing turn (anchor.1 % p.width, anchor.2 % p.height))) :
      move c ∈ lacking maker turn anchor := by
    obtain ⟨d, part, rfl⟩ := List.mem_map.1 member
    rw [lacking, List.filter_eq_self.2 (by grind)]
    exact List.mem_map.2 ⟨d, part, by simp only [landing, move, Int.add_right_comm _ (Prod.fst _),
      Int.add_right_comm _ (Prod.snd _), Int.emod_add_mul_ediv]⟩
  obtain ⟨c, first, second, two, back⟩ := of_decide_eq_true <|
    allAnchors_sound (anchor := (anchor.1 % p.width, anchor.2 % p.height)) period small <| decide_eq_true
      ⟨Int.emod_nonneg _ (by omega), Int.emod_lt_of_pos _ (by omega), Int.emod_nonneg _ (by omega),
        Int.emod_lt_of_pos _ (by omega)⟩
  refine Bool.or_eq_true_iff.2 (.inl (decide_eq_true ⟨move c, moved _ first, ?_⟩))
  rw [repeats, repeats, back]
  refine ⟨moved _ second, fun same => two ?_, rfl⟩
  simp only [move, Prod.mk.injEq, Int.add_left_inj] at same
  exact Prod.ext same.1 same.2

end Breaker
