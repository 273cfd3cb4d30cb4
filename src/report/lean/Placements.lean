/-! ## Placements -/

/-- A symmetry followed by a shift. -/
def IsPlacement (place : Cell → Cell) : Prop :=
  ∃ turn ∈ symmetries, ∃ dx dy : Int, ∀ c, place c = ((turn c).1 + dx, (turn c).2 + dy)

theorem IsPlacement.shift (dx dy : Int) : IsPlacement fun c => (c.1 + dx, c.2 + dy) :=
  ⟨_, .head _, dx, dy, fun _ => rfl⟩

theorem IsPlacement.injective {place} (placement : IsPlacement place) {a b : Cell}
    (same : place a = place b) : a = b := by
  obtain ⟨turn, member, dx, dy, formula⟩ := placement
  simp only [symmetries, List.mem_cons, List.not_mem_nil, or_false] at member
  simp only [formula, Prod.mk.injEq, Int.add_left_inj] at same
  rcases member with rfl | rfl | rfl | rfl | rfl | rfl | rfl | rfl <;>
    simp only [Int.neg_inj] at same <;>
    first | exact Prod.ext same.1 same.2 | exact Prod.ext same.2 same.1

theorem symmetries_closed : ∀ f ∈ symmetries, ∀ g ∈ symmetries, ∃ turn ∈ symmetries,
    turn (1, 0) = f (g (1, 0)) ∧ turn (0, 1) = f (g (0, 1)) := by decide +kernel

theorem symmetries_linear {turn} (member : turn ∈ symmetries) (c : Cell) :
    turn c = ((turn (1, 0)).1 * c.1 + (turn (0, 1)).1 * c.2,
      (turn (1, 0)).2 * c.1 + (turn (0, 1)).2 * c.2) := by
  simp only [symmetries, List.mem_cons, List.not_mem_nil, or_false] at member
  rcases member with rfl | rfl | rfl | rfl | rfl | rfl | rfl | rfl <;> simp

theorem symmetries_agree {f g turn} (hf : f ∈ symmetries) (hg : g ∈ symmetries) (member : turn ∈ symmetries)
    (same : turn (1, 0) = f (g (1, 0)) ∧ turn (0, 1) = f (g (0, 1))) (c) : turn c = f (g c) := by
  rw [symmetries_linear member, same.1, same.2, symmetries_linear hg c, symmetries_linear hf (g _),
    symmetries_linear hf (g (0, 1)), symmetries_linear hf (_ + _, _)]
  simp only [Int.mul_add, Int.add_mul, Int.mul_assoc, Prod.mk.injEq]
  constructor <;> ac_rfl

theorem IsPlacement.comp {outer inner} (first : IsPlacement outer) (second : IsPlacement inner) :
    IsPlacement fun c => outer (inner c) := by
  obtain ⟨f, hf, dx, dy, outer_eq⟩ := first
  obtain ⟨g, hg, ex, ey, inner_eq⟩ := second
  obtain ⟨turn, member, same⟩ := symmetries_closed f hf g hg
  refine ⟨turn, member, (f (ex, ey)).1 + dx, (f (ex, ey)).2 + dy, fun c => ?_⟩
  show outer (inner c) = _
  rw [outer_eq, symmetries_agree hf hg member same, inner_eq, symmetries_linear hf (g c),
    symmetries_linear hf (ex, ey), symmetries_linear hf (_ + ex, _)]
  simp only [Int.mul_add, Prod.mk.injEq]
  constructor <;> ac_rfl

/-! ### Copies

A copy is a turn and an anchor. The turns are numbered through the shapes, eight for each, and the anchor
is the cell on which the shape's hub lands. -/

@[irreducible] def turnCount : Nat := 8 * shapes.length
@[irreducible] def mostCells : Nat := (shapes.map List.length).foldl max 0

/-- A cell in the middle of each shape. -/
@[irreducible] def hubs : List Cell := [(0, 0)]

@[irreducible] def shapeOf (turn : Nat) : List Cell := shapes.getD (Nat.div turn 8) []
@[irreducible] def hub (turn : Nat) : Cell := hubs.getD (Nat.div turn 8) (0, 0)
@[irreducible] def symmetryAt (turn : Nat) : Cell → Cell := symmetries.getD (Nat.mod turn 8) id

theorem turnCount_pos : 0 < turnCount := by decide +kernel
theorem hub_mem : ∀ {turn}, turn < turnCount → hub turn ∈ shapeOf turn := by decide +kernel
theorem size_le : ∀ {turn}, turn < turnCount → (shapeOf turn).length ≤ mostCells := by decide +kernel
theorem shapes_differ : ∀ shape ∈ shapes, shape.Nodup := by decide +kernel

theorem shapes_inhabited {shape} (listed : shape ∈ shapes) : ∃ c, c ∈ shape :=
  List.exists_mem_of_ne_nil _ ((by decide +kernel : ∀ shape ∈ shapes, shape ≠ []) _ listed)

theorem shapeOf_mem {turn} (small : turn < turnCount) : shapeOf turn ∈ shapes := by
  have listed : Nat.div turn 8 < shapes.length := Nat.div_lt_of_lt_mul (by rwa [turnCount] at small)
  simp [shapeOf, listed]

theorem symmetryAt_mem (turn) : symmetryAt turn ∈ symmetries := by
  have listed : Nat.mod turn 8 < symmetries.length := Nat.mod_lt _ (by decide)
  simp [symmetryAt, listed]

/-- From where the hub lands to where `c` does. -/
def arm (turn : Nat) (c : Cell) : Cell :=
  let move := symmetryAt turn
  ((move c).1 - (move (hub turn)).1, (move c).2 - (move (hub turn)).2)

/-- Where `c` lands, in the copy whose hub lands on `anchor`. -/
def landing (turn : Nat) (anchor c : Cell) : Cell := (anchor.1 + (arm turn c).1, anchor.2 + (arm turn c).2)

theorem landing_hub (turn anchor) : landing turn anchor (hub turn) = anchor := by simp [landing, arm]

theorem landing_placement (turn anchor) : IsPlacement (landing turn anchor) :=
  ⟨_, symmetryAt_mem turn, anchor.1 - (symmetryAt turn (hub turn)).1,
    anchor.2 - (symmetryAt turn (hub turn)).2, fun c => by simp [landing, arm]; omega⟩

theorem IsPlacement.copy {place shape} (placement : IsPlacement place) (listed : shape ∈ shapes) :
    ∃ turn < turnCount, shapeOf turn = shape ∧ ∃ anchor, ∀ c, landing turn anchor c = place c := by
  obtain ⟨_, member, dx, dy, formula⟩ := placement
  obtain ⟨i, small, rfl⟩ := List.getElem_of_mem member
  obtain ⟨j, few, rfl⟩ := List.getElem_of_mem listed
  have eight : i < 8 := small
  have parts : Nat.div (8 * j + i) 8 = j ∧ Nat.mod (8 * j + i) 8 = i := show _ / 8 = j ∧ _ % 8 = i by omega
  exact ⟨8 * j + i, by rw [turnCount]; omega, by simp [shapeOf, parts, few], place (hub (8 * j + i)),
    fun c => by simp [landing, arm, symmetryAt, parts, small, formula]; omega⟩
