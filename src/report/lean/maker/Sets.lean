/-! ## Sets of cells as numbers

A card lies in a square frame. Its two sets share one number, row by row: each row has `side` bits
of the envelope, then `side` bits of the requirement. -/

/-- The frame is just large enough for this file's cards. -/
def levels : Nat := 1
def side : Nat := 2 ^ levels
def stride : Nat := side + side

/-- The bit of the cell (x, y). -/
def position (x y : Nat) : Nat := Nat.add (Nat.mul y stride) x

theorem position_parts {x y} (inside : x < side) :
    position x y % stride = x ∧ position x y / stride = y := by
  have small : x < stride := Nat.lt_add_right _ inside
  exact ((Nat.div_mod_unique (Nat.zero_lt_of_lt small)).2
    ⟨by rw [Nat.add_comm, Nat.mul_comm]; rfl, small⟩).symm

theorem position_injective {x y u v} (hx : x < side) (hu : u < side)
    (same : position x y = position u v) : x = u ∧ y = v := by
  obtain ⟨column, row⟩ := position_parts (y := y) hx
  rw [← column, same, (position_parts hu).1]
  exact ⟨rfl, row.symm.trans (same ▸ (position_parts hu).2)⟩

def cells (set : Nat) (c : Cell) : Prop :=
  ∃ x < side, ∃ y < side, c = (↑x, ↑y) ∧ set.testBit (position x y)

/-- The first `width` bits of the first `count` rows. -/
def rows (width count : Nat) : Nat :=
  Nat.rec 0 (fun y below => below ||| (2 ^ width - 1) <<< (y * stride)) count

theorem rows_iff {width count i} :
    (rows width count).testBit i ↔ ∃ x < width, ∃ y < count, i = position x y := by
  induction count with
  | zero => simp [show rows width 0 = 0 from rfl]
  | succ n ih =>
    show (rows width n ||| _).testBit i ↔ _
    simp only [Nat.testBit_or, Bool.or_eq_true, ih, Nat.testBit_shiftLeft, Bool.and_eq_true,
      Nat.testBit_two_pow_sub_one, decide_eq_true_eq, Nat.exists_lt_succ_right, and_or_left,
      exists_or]
    refine or_congr .rfl ⟨fun h => ⟨_, h.2, (Nat.add_sub_cancel' h.1).symm⟩, ?_⟩
    rintro ⟨x, hx, rfl⟩
    exact ⟨Nat.le_add_right .., (Nat.add_sub_cancel_left ..).symm ▸ hx⟩

def frame : Nat := rows side side

/-- The bits that `cells` reads. -/
def framed (set : Nat) : Nat := Nat.land set frame

def cardOf (sets height : Nat) : Card := ⟨cells (sets >>> side), cells sets, height⟩

theorem framed_iff {set i} : (framed set).testBit i ↔
    set.testBit i ∧ ∃ x < side, ∃ y < side, i = position x y := by
  rw [← rows_iff, ← Bool.and_eq_true, ← Nat.testBit_and]; rfl

/-! ### Symmetries

Each moves blocks of bits in `levels` rounds. As it is monotone, it is enough to try it on one bit
at a time. -/

/-- The positions whose binary digit `digit` is 0. -/
def stripes (digit : Nat) : Nat := (2 ^ (side * stride) - 1) / (2 ^ 2 ^ digit + 1)

/-- Exchanges the bits in `mask` with those `distance` above them, and drops the others. -/
def exchange (mask distance sets : Nat) : Nat :=
  Nat.lor (Nat.shiftLeft (Nat.land sets mask) distance)
    (Nat.land (Nat.shiftRight sets distance) mask)

def rounds (round : Nat → Nat → Nat) (sets : Nat) : Nat := Nat.rec sets round levels

/-- Where digit `level` of y stands in a position. That of x stands at `level`. -/
def rowDigit (level : Nat) : Nat := levels + 1 + level

/-- The positions where x and y agree in this digit. -/
def diagonal (level : Nat) : Nat :=
  (2 ^ (side * stride) - 1) ^^^ stripes level ^^^ stripes (rowDigit level)

/-- The positions where this digit is 1 in x and 0 in y, and the distance to their transposes. -/
def corner (level : Nat) : Nat := stripes (rowDigit level) &&& (stripes level <<< 2 ^ level)
def cornerDistance (level : Nat) : Nat := 2 ^ rowDigit level - 2 ^ level

def mirrorX : Nat → Nat := rounds fun level => exchange (stripes level) (Nat.pow 2 level)
def mirrorY : Nat → Nat :=
  rounds fun level => exchange (stripes (rowDigit level)) (Nat.pow 2 (rowDigit level))
def transpose : Nat → Nat := rounds fun level sets =>
  Nat.lor (Nat.land sets (diagonal level)) (exchange (corner level) (cornerDistance level) sets)

def Monotone (f : Nat → Nat) : Prop :=
  ∀ a b : Nat, (∀ i, a.testBit i → b.testBit i) → ∀ i, (f a).testBit i → (f b).testBit i

theorem exchange_monotone (mask distance) : Monotone (exchange mask distance) := by
  intro a b sub i
  simp only [exchange, Nat.lor_eq, Nat.land_eq, Nat.shiftLeft_eq', Nat.shiftRight_eq',
    Nat.testBit_or, Nat.testBit_and, Nat.testBit_shiftLeft, Nat.testBit_shiftRight,
    Bool.or_eq_true, Bool.and_eq_true]
  exact .imp (.imp_right (.imp_left (sub _))) (.imp_left (sub _))

theorem rounds_monotone {round} (each : ∀ level, Monotone (round level)) :
    Monotone (rounds round) := by
  intro a b sub
  unfold rounds
  induction levels with
  | zero => exact sub
  | succ n ih => exact each n _ _ ih

/-- `f` takes each cell (x, y) to the bit `target x y`, in the set that starts at bit `offset`. -/
def carries (f : Nat → Nat) (target : Nat → Nat → Nat) (offset : Nat) : Bool :=
  allBelow side fun x => allBelow side fun y =>
    within (Nat.pow 2 (Nat.add offset (target x y)))
      (f (Nat.pow 2 (Nat.add offset (position x y))))

/-- `f` moves both sets of a card. -/
structure Carries (f : Nat → Nat) (move : Cell → Cell) : Prop where
  placement : IsPlacement move
  requirement : ∀ sets c, cells (sets >>> side) c → cells (f sets >>> side) (move c)
  envelope : ∀ sets c, cells sets c → cells (f sets) (move c)

theorem Carries.tried {f move} (newX newY : Nat → Nat → Nat) (monotone : Monotone f)
    (moves : IsPlacement move)
    (agrees : ∀ x < side, ∀ y < side, newX x y < side ∧ newY x y < side ∧
      move (↑x, ↑y) = (↑(newX x y), ↑(newY x y)))
    (envelope : carries f (fun x y => position (newX x y) (newY x y)) 0)
    (requirement : carries f (fun x y => position (newX x y) (newY x y)) side) : Carries f move := by
  have carried {offset} (tried : carries f (fun x y => position (newX x y) (newY x y)) offset)
      (sets c) : cells (sets >>> offset) c → cells (f sets >>> offset) (move c) := by
    rintro ⟨x, hx, y, hy, rfl, bit⟩
    have ⟨hx', hy', moved⟩ := agrees x hx y hy
    refine ⟨_, hx', _, hy', moved, ?_⟩
    rw [Nat.testBit_shiftRight] at bit ⊢
    refine monotone _ _ (fun i h => ?_) _
      (within_iff.1 (allBelow_iff.1 (allBelow_iff.1 tried x hx) y hy) _ Nat.testBit_two_pow_self)
    exact of_decide_eq_true (Nat.testBit_two_pow ▸ h) ▸ bit
  exact ⟨moves, carried requirement, carried envelope⟩

def opposite (x : Nat) : Nat := Nat.sub side (Nat.succ x)

theorem opposite_eq {x} (inside : x < side) :
    opposite x < side ∧ -(x : Int) + (side - 1) = opposite x := by
  show side - (x + 1) < side ∧ _ = ((side - (x + 1) : Nat) : Int)
  omega

theorem mirrorX_carries : Carries mirrorX fun c => (-c.1 + (side - 1), c.2 + 0) :=
  .tried (fun x _ => opposite x) (fun _ y => y) (rounds_monotone fun _ => exchange_monotone _ _)
    ⟨_, List.getElem_mem (n := 5) (by decide), side - 1, 0, fun _ => rfl⟩
    (fun _ hx _ hy => ⟨(opposite_eq hx).1, hy, Prod.ext (opposite_eq hx).2 rfl⟩)
    (by decide +kernel) (by decide +kernel)

theorem mirrorY_carries : Carries mirrorY fun c => (c.1 + 0, -c.2 + (side - 1)) :=
  .tried (fun x _ => x) (fun _ y => opposite y) (rounds_monotone fun _ => exchange_monotone _ _)
    ⟨_, List.getElem_mem (n := 7) (by decide), 0, side - 1, fun _ => rfl⟩
    (fun _ hx _ hy => ⟨hx, (opposite_eq hy).1, Prod.ext rfl (opposite_eq hy).2⟩)
    (by decide +kernel) (by decide +kernel)

theorem transpose_carries : Carries transpose fun c => (c.2 + 0, c.1 + 0) := by
  refine .tried (fun _ y => y) (fun x _ => x) (rounds_monotone fun level a b sub i => ?_)
    ⟨_, List.getElem_mem (n := 4) (by decide), 0, 0, fun _ => rfl⟩
    (fun _ hx _ hy => ⟨hy, hx, rfl⟩) (by decide +kernel) (by decide +kernel)
  simp only [Nat.lor_eq, Nat.land_eq, Nat.testBit_or, Nat.testBit_and, Bool.or_eq_true,
    Bool.and_eq_true]
  exact .imp (.imp_left (sub _)) (exchange_monotone _ _ a b sub i)

/-- Bit 2 of `symmetry` mirrors x, bit 4 mirrors y, and then bit 1 swaps them. -/
def orient (symmetry sets : Nat) : Nat :=
  when 1 symmetry transpose (when 4 symmetry mirrorY (when 2 symmetry mirrorX sets))

theorem orient_preserves (symmetry sets height) (valid : (cardOf sets height).Valid) :
    (cardOf (orient symmetry sets) height).Valid := by
  have step {f move sets} (flag) (h : Carries f move) (valid : (cardOf sets height).Valid) :
      (cardOf (when flag symmetry f sets) height).Valid := by
    unfold when
    cases Nat.beq _ _
    · exact valid
    · exact valid.place h.placement (h.requirement _) (h.envelope _) (Nat.le_refl _)
  exact step 1 transpose_carries (step 4 mirrorY_carries (step 2 mirrorX_carries valid))

/-! ### Shifts

Moving the bits up by `position u v` shifts a set by (u - side, v - side), if the set that it is
compared with moves up by `origin`. A cell that leaves the frame lands between its rows. -/

def origin : Nat := position side side

def shifted (set shift : Nat) : Nat := Nat.shiftLeft (framed set) shift

def shiftBy (shift : Nat) (c : Cell) : Cell :=
  (c.1 + (↑(shift % stride) - side), c.2 + (↑(shift / stride) - side))

theorem shifted_iff {set shift i} : (shifted set shift).testBit i ↔
    ∃ x < side, ∃ y < side, set.testBit (position x y) ∧ i = position x y + shift := by
  show (framed set <<< shift).testBit i ↔ _
  rw [Nat.testBit_shiftLeft, Bool.and_eq_true, framed_iff, decide_eq_true_eq]
  constructor
  · rintro ⟨above, bit, x, hx, y, hy, same⟩
    exact ⟨x, hx, y, hy, same ▸ bit, Nat.eq_add_of_sub_eq above same⟩
  · rintro ⟨x, hx, y, hy, bit, rfl⟩
    rw [Nat.add_sub_cancel]
    exact ⟨Nat.le_add_left .., bit, x, hx, y, hy, rfl⟩

theorem shiftBy_iff {shift x y u v : Nat} (hx : x < side) (hu : u < side) :
    shiftBy shift (↑x, ↑y) = (↑u, ↑v) ↔ position x y + shift = position u v + origin := by
  have width : stride = side + side := rfl
  have split := Nat.div_add_mod' shift stride
  have small := Nat.mod_lt shift (show 0 < stride by omega)
  have below := @Nat.mul_le_mul_right (y + shift / stride + 1) (v + side) stride
  have above := @Nat.mul_le_mul_right (v + side + 1) (y + shift / stride) stride
  have level : y + shift / stride = v + side → _ := congrArg (· * stride)
  simp only [Nat.add_mul, Nat.one_mul] at below above level
  simp only [shiftBy, origin, position, Nat.add_eq, Nat.mul_eq, Prod.mk.injEq]
  generalize shift / stride = rise, shift % stride = run at *
  omega

theorem cells_of_within {a b shift} (sub : within (shifted a shift) (shifted b origin)) (c) :
    cells a c → cells b (shiftBy shift c) := by
  rintro ⟨x, hx, y, hy, rfl, bit⟩
  obtain ⟨u, hu, v, hv, bit, same⟩ :=
    shifted_iff.1 (within_iff.1 sub _ (shifted_iff.2 ⟨x, hx, y, hy, bit, rfl⟩))
  exact ⟨u, hu, v, hv, (shiftBy_iff hx hu).2 same, bit⟩
