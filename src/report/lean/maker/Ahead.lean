/-! ## From a placed card's gains to a position -/

inductive Board
  | plane
  | box (w h : Nat)
  | listed (cells : List Cell)

def Board.cells : Board → Cell → Prop
  | .plane => _root_.plane
  | .box w h => rectangle w h
  | .listed cells => (· ∈ cells)

def Board.has : Board → Cell → Bool
  | .plane => fun _ => true
  | .box w h => inBox w h
  | .listed cells => fun c => decide (c ∈ cells)

theorem Board.has_iff {board : Board} {c} : board.has c ↔ board.cells c := by
  cases board <;> simp [has, cells, _root_.plane, inBox, rectangle]

/-- The board is finite, and each of its cells passes a test. -/
def Board.all (test : Cell → Bool) : Board → Bool
  | .plane => false
  | .box w h => allBelow w fun x => allBelow h fun y => test (x, y)
  | .listed cells => cells.all test

theorem Board.all_sound {board : Board} {test c} (each : board.all test) (on : board.cells c) : test c := by
  cases board with
  | plane => cases each
  | listed cells => exact List.all_eq_true.1 each c on
  | box w h =>
    obtain ⟨left, right, bottom, top⟩ := on
    have := allBelow_iff.1 (allBelow_iff.1 each c.1.toNat (by omega)) c.2.toNat (by omega)
    rwa [Int.toNat_of_nonneg left, Int.toNat_of_nonneg bottom] at this

section
variable (card : Placed) (races : Nat → Nat) (board : Board) (maker breaker : List Cell)

/-- Breaker can never own this copy, or it has no gain of as many cells as it lacks. -/
def Placed.leads (turn : Nat) (anchor : Cell) : Bool :=
  let (x, y) := (anchor.1 - card.corner.1, anchor.2 - card.corner.2)
  let lacking := (shapeOf turn).countP (landing turn anchor · ∉ breaker)
  (∃ c ∈ shapeOf turn, (!board.has (landing turn anchor c) ∨ landing turn anchor c ∈ maker) ∧
    landing turn anchor c ∉ breaker) ∨
    if 0 ≤ x ∧ x < side ∧ 0 ≤ y ∧ y < side then allBelow ((shapeOf turn).length + 1) fun k =>
      k < lacking ∨ ¬(turnedOf races card.child).testBit (start turn k + position x.toNat y.toNat)
    else orderOf (races (numberOf card.child)) < lacking

/-- A copy with no stone of Breaker's matters only if its gain is its size. That is marked, or else the order
is as high, and then each copy on the board is tried. -/
def Placed.ahead : Bool := allBelow turnCount fun turn =>
  let leads := card.leads races board maker breaker turn
  (∀ stone ∈ breaker, ∀ c ∈ shapeOf turn,
    leads (stone.1 - (arm turn c).1, stone.2 - (arm turn c).2)) ∧
  if orderOf (races (numberOf card.child)) < (shapeOf turn).length then
    allCells (turnedOf races card.child >>> start turn (shapeOf turn).length) card.corner leads
  else board.all leads

end

theorem RacedBelow.maker_to_move {table races total bound board maker breaker} {card : Placed}
    (proved : RacedBelow table races total) (fits : card.fits table total bound board.has maker breaker)
    (ahead : card.ahead races board maker breaker) :
    HasCopy maker ∨ WinsFirst board.cells bound maker breaker := by
  obtain ⟨before, low, owned, inside⟩ := of_decide_eq_true fits
  have raced := orient_races (symmetryOf card.child) (proved _ before).2
  rw [← memo_eq fun n => gainsOf (races n), ← turnedOf] at raced
  refine And.right <| raced _ (.shift card.corner.1 card.corner.2) board.cells maker breaker
    bound low (fun c h => of_decide_eq_true (allCells_sound owned c h))
    (fun c h => by simpa [Board.has_iff] using allCells_sound inside c h)
    fun turn small d k low ⟨marked, near⟩ => ?_
  obtain ⟨stones, others⟩ := of_decide_eq_true (allBelow_iff.1 ahead turn small)
  clear fits owned inside raced ahead
  generalize same : (d.1 + card.corner.1, d.2 + card.corner.2) = anchor
  rw [show (fun c => ((landing turn d c).1 + card.corner.1, _)) = landing turn anchor by
    funext c; simp only [← same, landing, Int.add_right_comm]]
  have tried (leads : card.leads races board maker breaker turn anchor) :
      Lacks board.cells maker breaker (shapeOf turn) (landing turn anchor) k := by
    refine (of_decide_eq_true leads).imp (.imp (by simp +contextual [← Board.has_iff, or_comm]))
      fun leads => ?_
    refine Nat.lt_of_lt_of_le (m := (shapeOf turn).countP (landing turn anchor · ∉ breaker)) ?_
      (List.countP_mono_left (by simp))
    rw [show anchor.1 - _ = d.1 from same ▸ Int.add_sub_cancel ..,
      show anchor.2 - _ = d.2 from same ▸ Int.add_sub_cancel ..] at leads
    split at leads <;> rename_i inside
    · obtain ⟨x, hx, y, hy, rfl⟩ := InFrame.coordinates inside
      exact (of_decide_eq_true (allBelow_iff.1 leads k (by omega))).resolve_right
        (· ((marks_iff hx hy).1 (marked inside)))
    · exact Nat.lt_of_le_of_lt (near.resolve_right (inside ·.1)) (of_decide_eq_true leads)
  by_cases touches : ∃ c ∈ shapeOf turn, landing turn anchor c ∈ breaker
  · obtain ⟨c, member, stone⟩ := touches
    exact tried (by simpa only [landing, Int.add_sub_cancel] using stones _ stone c member)
  obtain short | rfl := Nat.lt_or_eq_of_le low
  · exact .inr (Nat.lt_of_lt_of_eq short (List.countP_eq_length.2 (by simpa using touches)).symm)
  split at others
  · exact tried (same ▸ allCells_sound others d (marked (near.resolve_left (by omega)).1))
  by_cases on : board.cells anchor
  case neg =>
    exact .inl ⟨_, hub_mem small, (touches ⟨_, hub_mem small, ·⟩), .inr (by rwa [landing_hub])⟩
  exact tried (Board.all_sound others on)
