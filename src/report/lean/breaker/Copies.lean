/-! ## The copies, one by one

A copy is a turn and an anchor, the cell on which the shape's first cell lands. -/

namespace Breaker

/-- From where the shape's first cell lands to where `c` does. -/
def arm (turn : Nat) (c : Cell) : Cell :=
  let move := symmetries.getD turn id
  ((move c).1 - (move (shape.headD c)).1, (move c).2 - (move (shape.headD c)).2)

/-- Where `c` lands, in the copy whose first cell lands on `anchor`. -/
def landing (turn : Nat) (anchor c : Cell) : Cell := (anchor.1 + (arm turn c).1, anchor.2 + (arm turn c).2)

theorem landing_placement {turn} (small : turn < symmetries.length) (anchor) : IsPlacement (landing turn anchor) :=
  ⟨symmetries[turn], List.getElem_mem _, anchor.1 - (symmetries[turn] (shape.headD (0, 0))).1,
    anchor.2 - (symmetries[turn] (shape.headD (0, 0))).2, fun c => by
      rw [landing, arm, show shape.headD c = shape.headD (0, 0) from rfl]; simp [small]; omega⟩

theorem threats_landing {board maker breaker Y} (threat : threats board maker breaker Y) :
    ∃ turn < 8, ∃ anchor, ∀ c ∈ shape, landing turn anchor c ∈ maker ∨
      Y (landing turn anchor c) ∧ board (landing turn anchor c) ∧ landing turn anchor c ∉ breaker := by
  obtain ⟨_, member, dx, dy, copy⟩ := threat
  obtain ⟨turn, small, rfl⟩ := List.getElem_of_mem member
  have first (c) : shape.headD c = shape.headD (0, 0) := rfl
  refine ⟨turn, small,
    ((symmetries[turn] (shape.headD (0, 0))).1 + dx, (symmetries[turn] (shape.headD (0, 0))).2 + dy),
    fun c member => copy c member _ ?_⟩
  simp only [landing, arm, first c, List.getD_eq_getElem?_getD, List.getElem?_eq_getElem small,
    Option.getD_some]
  grind

theorem arms_differ : ∀ turn < 8, (shape.map (arm turn)).Nodup := by decide +kernel

/-- The cells of a copy that Maker lacks. -/
def lacking (maker : List Cell) (turn : Nat) (anchor : Cell) : List Cell :=
  (shape.map (landing turn anchor)).filter (· ∉ maker)

theorem lacking_many {maker turn anchor n} (small : turn < 8)
    (many : n < (lacking maker turn anchor).length) :
    AtLeast (n + 1) (· ∈ lacking maker turn anchor) := by
  have differ : (lacking maker turn anchor).Nodup := .filter _ <| List.pairwise_map.2 <|
    (List.pairwise_map.1 (arms_differ turn small)).imp (by grind [landing])
  exact fun others few => AtLeast.of_list differ others (by omega)

def inRectangle (w h : Nat) (c : Cell) : Bool := 0 ≤ c.1 ∧ c.1 < w ∧ 0 ≤ c.2 ∧ c.2 < h

theorem inRectangle_complete {w h : Nat} (c) (inside : rectangle w h c) : inRectangle w h c :=
  decide_eq_true inside

theorem inRectangle_sound {w h : Nat} (c) (inside : inRectangle w h c) : rectangle w h c :=
  show _ ∧ _ from of_decide_eq_true inside

theorem plane_complete (c) (_ : plane c) : (fun _ : Cell => true) c := rfl

theorem anchor_of_copy {turn anchor} {P : Cell → Prop} (all : ∀ c ∈ shape, P (landing turn anchor c)) :
    P anchor := by
  have first : shape.headD (shape.headD (0, 0)) = shape.headD (0, 0) := rfl
  simpa only [landing, arm, first, Int.sub_self, Int.add_zero] using all (shape.headD (0, 0)) (.head _)

def allThrough (stones : List Cell) (test : Nat → Cell → Bool) : Bool :=
  stones.all fun stone => shape.all fun c => allBelow 8 fun turn =>
    test turn (stone.1 - (arm turn c).1, stone.2 - (arm turn c).2)

theorem allThrough_sound {stones test turn anchor} (checked : allThrough stones test) (small : turn < 8)
    (touches : ∃ c ∈ shape, landing turn anchor c ∈ stones) : test turn anchor := by
  simp only [allThrough, List.all_eq_true, allBelow_iff] at checked
  obtain ⟨c, member, stone⟩ := touches
  simpa only [landing, Int.add_sub_cancel] using checked _ stone c member turn small

/-- The copy leaves the board, or has a stone of Breaker's. -/
def blocked (onBoard : Cell → Bool) (maker breaker : List Cell) (turn : Nat) (anchor : Cell) : Bool :=
  (lacking maker turn anchor).any fun c => !onBoard c || c ∈ breaker

end Breaker
