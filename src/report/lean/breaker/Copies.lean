/-! ## The copies, one by one -/

namespace Breaker

theorem threats_landing {board maker breaker Y} (threat : threats board maker breaker Y) :
    ∃ turn < turnCount, ∃ anchor, ∀ c ∈ shapeOf turn, landing turn anchor c ∈ maker ∨
      Y (landing turn anchor c) ∧ board (landing turn anchor c) ∧ landing turn anchor c ∉ breaker := by
  obtain ⟨_, listed, move, member, dx, dy, copy⟩ := threat
  obtain ⟨turn, small, rfl, anchor, same⟩ := IsPlacement.copy ⟨move, member, dx, dy, fun _ => rfl⟩ listed
  exact ⟨turn, small, anchor, fun c member => copy c member _ (same c)⟩

theorem placed_differ {place shape} (placement : IsPlacement place) (listed : shape ∈ shapes) :
    (shape.map place).Nodup :=
  List.pairwise_map.2 ((shapes_differ _ listed).imp (mt placement.injective))

/-- The cells of a copy that Maker lacks. -/
def lacking (maker : List Cell) (turn : Nat) (anchor : Cell) : List Cell :=
  ((shapeOf turn).map (landing turn anchor)).filter (· ∉ maker)

theorem lacking_many {maker turn anchor n} (small : turn < turnCount)
    (many : n < (lacking maker turn anchor).length) :
    AtLeast (n + 1) (· ∈ lacking maker turn anchor) := by
  have differ : (lacking maker turn anchor).Nodup :=
    .filter _ (placed_differ (landing_placement ..) (shapeOf_mem small))
  exact fun others few => AtLeast.of_list differ others (by omega)

def inRectangle (w h : Nat) (c : Cell) : Bool := 0 ≤ c.1 ∧ c.1 < w ∧ 0 ≤ c.2 ∧ c.2 < h

theorem inRectangle_complete {w h : Nat} (c) (inside : rectangle w h c) : inRectangle w h c :=
  decide_eq_true inside

theorem inRectangle_sound {w h : Nat} (c) (inside : inRectangle w h c) : rectangle w h c :=
  show _ ∧ _ from of_decide_eq_true inside

theorem plane_complete (c) (_ : plane c) : (fun _ : Cell => true) c := rfl

def allThrough (stones : List Cell) (test : Nat → Cell → Bool) : Bool :=
  stones.all fun stone => allBelow turnCount fun turn => (shapeOf turn).all fun c =>
    test turn (stone.1 - (arm turn c).1, stone.2 - (arm turn c).2)

theorem allThrough_sound {stones test turn anchor} (checked : allThrough stones test)
    (small : turn < turnCount) (touches : ∃ c ∈ shapeOf turn, landing turn anchor c ∈ stones) : test turn anchor := by
  simp only [allThrough, List.all_eq_true, allBelow_iff] at checked
  obtain ⟨c, member, stone⟩ := touches
  simpa only [landing, Int.add_sub_cancel] using checked _ stone turn small c member

/-- The copy leaves the board, or has a stone of Breaker's. -/
def blocked (onBoard : Cell → Bool) (maker breaker : List Cell) (turn : Nat) (anchor : Cell) : Bool :=
  (lacking maker turn anchor).any fun c => !onBoard c || c ∈ breaker

end Breaker
