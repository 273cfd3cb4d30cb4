/-! ## From the last node to the theorem -/

namespace Breaker

theorem cellOf_injective (corner a b) (same : cellOf corner a = cellOf corner b) : a = b := by
  simp only [cellOf, Prod.mk.injEq, Int.add_right_inj, Int.natCast_inj] at same
  rw [← Nat.div_add_mod a width, same.1, same.2, Nat.div_add_mod]

structure Position where
  (corner : Cell)
  (maker breaker : List Cell)

/-- The entry speaks of this copy, and Maker owns none of its cells in the zone. -/
def Position.Listed (p : Position) (entry turn : Nat) (anchor : Cell) : Prop :=
  ∃ i, (liveOf entry).testBit i ∧ ∀ c < area, (zoneOf entry).testBit c → (through c).testBit i →
    ∃ d ∈ shapeOf turn, cellOf p.corner c = landing turn anchor d ∧ landing turn anchor d ∉ p.maker

def Position.listed (p : Position) (entry turn : Nat) (anchor : Cell) : Bool :=
  (liveOf entry).testBit (turnCount * indexOf p.corner anchor + turn) ∧ ∀ c ∈ shapeOf turn,
    (zoneOf entry).testBit (area + indexOf p.corner anchor - offset turn c) →
      cellOf p.corner (area + indexOf p.corner anchor - offset turn c) = landing turn anchor c ∧
      landing turn anchor c ∉ p.maker

/-- The copy is listed, or is off the board, has a Breaker stone or lacks too many cells. -/
def Position.harmless (p : Position) (onBoard : Cell → Bool) (entry n turn : Nat) (anchor : Cell) : Bool :=
  p.listed entry turn anchor || blocked onBoard p.maker p.breaker turn anchor ||
    (!endless && n < (lacking p.maker turn anchor).length)

/-- The entry's threats, on the position's cells. -/
def Position.built (p : Position) (entry : Nat) : Game Cell :=
  fun Y => Won (builtOf entry) fun c => Y (cellOf p.corner c)

theorem Holds.blocks {p : Position} {n G entry} (holds : Holds n G (p.built entry)) (weak : ¬racing) :
    Stops n G :=
  holds.stops fun _ ⟨_, built, _⟩ => weak built.1

/-- The stones are Breaker's, and they and the reserved cells are on the board and not Maker's. -/
def Position.checkStones (p : Position) (onBoard : Cell → Bool) (entry : Nat) : Bool := allBelow area fun c =>
  ((stonesOf entry).testBit c → cellOf p.corner c ∈ p.breaker) ∧
    ((stonesOf entry).testBit c ∨ (reservedOf entry).testBit c →
      onBoard (cellOf p.corner c) ∧ cellOf p.corner c ∉ p.maker)

theorem Holds.threatens {p : Position} {n G entry onBoard} {board : Cell → Prop}
    (holds : Holds n G (p.built entry))
    (checked : p.checkStones onBoard entry) (decides : ∀ c, onBoard c → board c) :
    Holds n G (builds board p.maker p.breaker) := by
  refine holds.mono (fun _ => .self) fun Y ⟨_, ⟨_, ⟨_, shape, listed, place, placement, copy⟩, _⟩, _⟩ => ?_
  obtain ⟨turn, member, dx, dy, formula⟩ := (IsPlacement.shift p.corner.1 p.corner.2).comp placement
  refine .self ⟨shape, listed, turn, member, dx, dy, fun d part cell same => .inr ?_⟩
  obtain ⟨c, inside, lands, has⟩ := copy d part
  obtain rfl : cellOf p.corner c = cell := by
    rw [same, ← formula]; simp [← lands, cellOf, Int.add_comm]
  have := of_decide_eq_true (allBelow_iff.1 checked c inside)
  clear copy formula same lands
  grind

theorem Position.stops {p : Position} {board : Cell → Prop} {onBoard entry n m} (proved : Proved entry)
    (few : endless ∨ m ≤ n ∧ n ≤ movesOf entry) (decides : ∀ c, board c → onBoard c)
    (each : ∀ turn < turnCount, ∀ anchor,
      (∀ c ∈ shapeOf turn, landing turn anchor c ∈ p.maker ∨ board (landing turn anchor c)) →
      p.Listed entry turn anchor ∨ p.harmless onBoard entry n turn anchor) :
    Holds m (threats board p.maker p.breaker) (p.built entry) := by
  refine (proved m (few.imp_right (by omega))).embed _ (cellOf_injective p.corner) (fun Y threat => ?_)
    fun _ => .self (G := p.built entry)
  obtain ⟨turn, small, anchor, copy⟩ := threats_landing threat
  have needed c (member : c ∈ lacking p.maker turn anchor) : Y c ∧ board c ∧ c ∉ p.breaker := by
    grind [lacking]
  have won : p.Listed entry turn anchor →
      Won (game (liveOf entry) (zoneOf entry)) fun c => Y (cellOf p.corner c) :=
    fun ⟨i, live, cells⟩ => .self ⟨i, live, fun c inside member holds =>
      have ⟨d, part, same, free⟩ := cells c inside member holds
      show Y _ from same ▸ ((copy d part).resolve_left free).1⟩
  refine (each turn small anchor (by grind)).elim (.inr ∘ won) fun harmless => ?_
  simp only [Position.harmless, blocked, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq,
    List.any_eq_true] at harmless
  rcases harmless with (listed | ⟨c, member, blocked⟩) | ⟨bounded, many⟩
  · obtain ⟨live, cells⟩ := of_decide_eq_true listed
    refine .inr (won ⟨_, live, fun c inside member holds => ?_⟩)
    obtain ⟨d, part, rfl⟩ := through_cell inside small holds
    exact ⟨d, part, cells d part member⟩
  · grind
  · exact .inl ((lacking_many small (n := m) (by grind)).mono fun c member => (needed c member).1)

/-! ### A whole board

The kernel is slow with `Int`, so a few bits decide on all copies but those with a stone. -/

def fitsAlong (axis : Cell → Int) (size turn start : Nat) : Bool :=
  ∀ c ∈ shapeOf turn, 0 ≤ start + axis (arm turn c) ∧ start + axis (arm turn c) < size

/-- The copies through those stones that are in the zone. -/
def spoiled (zone : Nat) (stones : List Cell) : Nat := anyBelow stones.length fun i =>
  let c := indexOf (0, 0) (stones.getD i (0, 0))
  if zone.testBit c then through c else 0

def Position.unspoiled (p : Position) (entry w : Nat) : Nat :=
  if p.corner = (0, 0) ∧ w ≤ width then without (liveOf entry) (spoiled (zoneOf entry) p.maker) else 0

theorem Position.unspoiled_sound {p : Position} {entry w h turn x y : Nat} (small : turn < turnCount)
    (inside : ∀ c ∈ shapeOf turn, rectangle w h (landing turn (x, y) c))
    (bit : (p.unspoiled entry w).testBit (turnCount * (y * width + x) + turn)) :
    p.Listed entry turn (x, y) := by
  unfold unspoiled at bit
  split at bit
  case isFalse => simp at bit
  rename_i placed
  obtain ⟨live, clean⟩ := without_iff.1 bit
  refine ⟨_, live, fun c below member holds => ?_⟩
  obtain ⟨d, part, index⟩ := through_cell below small holds
  obtain ⟨left, right, bottom, -⟩ := inside d part
  obtain ⟨u, column⟩ := Int.eq_ofNat_of_zero_le left
  obtain ⟨v, row⟩ := Int.eq_ofNat_of_zero_le bottom
  have cell : landing turn (x, y) d = (↑u, ↑v) := Prod.ext column row
  have narrow : u < width := by omega
  obtain rfl : c = v * width + u := by
    have := congrArg (· * (width : Int)) row
    simp only [offset, Int.add_mul] at index column this
    omega
  refine ⟨d, part, ?_, fun stone => clean ?_⟩
  · simp only [cell, placed.1, cellOf, Nat.mul_comm v, Nat.mul_add_mod,
      Nat.mul_add_div (Nat.zero_lt_of_lt narrow),
      Nat.mod_eq_of_lt narrow, Nat.div_eq_of_lt narrow, Nat.add_zero, Int.zero_add]
  obtain ⟨i, short, same⟩ := List.getElem_of_mem stone
  have index : indexOf (0, 0) (↑u, ↑v) = v * width + u := by simp only [indexOf, Int.sub_zero]; omega
  exact anyBelow_iff.2 ⟨i, short, by simpa [short, same, cell, index, member] using holds⟩

def Position.checkBoard (p : Position) (entry n w h : Nat) : Bool :=
  (endless ∨ n ≤ movesOf entry) ∧ p.maker.all (inRectangle w h) ∧
    allBelow turnCount fun turn => allBelow w fun x => !fitsAlong Prod.fst w turn x || allBelow h fun y =>
      !fitsAlong Prod.snd h turn y || (p.unspoiled entry w).testBit (turnCount * (y * width + x) + turn) ||
        p.harmless (inRectangle w h) entry n turn (x, y)

theorem Position.on_board {p : Position} {entry n m w h} (proved : Proved entry)
    (checked : p.checkBoard entry n w h) (few : endless ∨ m ≤ n) :
    Holds m (threats (rectangle w h) p.maker p.breaker) (p.built entry) := by
  obtain ⟨enough, stones, each⟩ := of_decide_eq_true checked
  refine p.stops (n := n) proved (by grind) inRectangle_complete fun turn small (x, y) copy => ?_
  have inside c member : rectangle w h (landing turn (x, y) c) :=
    (copy c member).elim
      (fun stone => show _ ∧ _ from of_decide_eq_true (List.all_eq_true.1 stones _ stone)) id
  obtain ⟨left, right, bottom, top⟩ :=
    (landing_hub turn (x, y) ▸ inside _ (hub_mem small) : rectangle w h (x, y))
  obtain ⟨x, rfl⟩ := Int.eq_ofNat_of_zero_le left
  obtain ⟨y, rfl⟩ := Int.eq_ofNat_of_zero_le bottom
  have across : fitsAlong Prod.fst w turn x :=
    decide_eq_true fun c part => ⟨(inside c part).1, (inside c part).2.1⟩
  have up : fitsAlong Prod.snd h turn y := decide_eq_true fun c part => (inside c part).2.2
  have column := allBelow_iff.1 (allBelow_iff.1 each turn small) x (Int.ofNat_lt.1 right)
  rw [across] at column
  have cell := allBelow_iff.1 column y (Int.ofNat_lt.1 top)
  rw [up] at cell
  exact (Bool.or_eq_true_iff.1 cell).imp_left (unspoiled_sound small inside)

/-! ### Near Maker's stones -/

/-- With fewer moves than any shape has cells, only the copies through Maker's stones matter. -/
def Position.checkNear (p : Position) (onBoard : Cell → Bool) (entry n : Nat) : Bool :=
  !endless ∧ (∀ shape ∈ shapes, n < shape.length) ∧ n ≤ movesOf entry ∧
    allThrough p.maker (p.harmless onBoard entry n)

theorem Position.near {p : Position} {board : Cell → Prop} {onBoard entry n} (proved : Proved entry)
    (checked : p.checkNear onBoard entry n) (decides : ∀ c, board c → onBoard c) :
    Holds n (threats board p.maker p.breaker) (p.built entry) := by
  obtain ⟨bounded, short, few, each⟩ := of_decide_eq_true checked
  refine p.stops proved (.inr ⟨Nat.le_refl n, few⟩) decides fun turn small anchor _ => .inr ?_
  by_cases touches : ∃ c ∈ shapeOf turn, landing turn anchor c ∈ p.maker
  · exact allThrough_sound each small touches
  · have all : (lacking p.maker turn anchor).length = (shapeOf turn).length := by
      rw [lacking, List.filter_eq_self.2 (by grind), List.length_map]
    simp only [harmless, all, bounded, short _ (shapeOf_mem small), decide_true, Bool.and_self, Bool.or_true]

end Breaker
