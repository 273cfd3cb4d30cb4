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

A copy is a turn and an anchor, the cell on which `hub` lands. -/

/-- A cell in the middle of the shape. -/
@[irreducible] def hub : Cell := (0, 0)

theorem hub_mem : hub ∈ shape := by decide +kernel

/-- From where the hub lands to where `c` does. -/
def arm (turn : Nat) (c : Cell) : Cell :=
  let move := symmetries.getD turn id
  ((move c).1 - (move hub).1, (move c).2 - (move hub).2)

/-- Where `c` lands, in the copy whose hub lands on `anchor`. -/
def landing (turn : Nat) (anchor c : Cell) : Cell := (anchor.1 + (arm turn c).1, anchor.2 + (arm turn c).2)

theorem landing_hub (turn anchor) : landing turn anchor hub = anchor := by simp [landing, arm]

theorem landing_placement {turn} (small : turn < symmetries.length) (anchor) :
    IsPlacement (landing turn anchor) :=
  ⟨symmetries[turn], List.getElem_mem _, anchor.1 - (symmetries[turn] hub).1,
    anchor.2 - (symmetries[turn] hub).2, fun c => by simp [landing, arm, small]; omega⟩

theorem IsPlacement.copy {place} (placement : IsPlacement place) :
    ∃ turn < 8, ∀ c, landing turn (place hub) c = place c := by
  obtain ⟨_, member, dx, dy, formula⟩ := placement
  obtain ⟨turn, small, rfl⟩ := List.getElem_of_mem member
  exact ⟨turn, small, fun c => by simp [landing, arm, small, formula]; omega⟩
