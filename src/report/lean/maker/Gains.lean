/-! ## Gains as numbers

One number holds a set of anchors for each turn, and for each gain from 0 to the size of the shape. The
sets lie `gap` bits apart, so that one operation serves them all, and a shift spills into none of them. -/

@[irreducible] def depth : Nat := shape.length + 1
@[irreducible] def frameBits : Nat := side * stride
@[irreducible] def half : Nat := side * side
@[irreducible] def gap : Nat := frameBits + frameBits

def start (turn k : Nat) : Nat := Nat.add (Nat.mul (Nat.add (Nat.mul turn depth) k) gap) half

def Marks (gains turn k : Nat) : Cell → Prop := cells (gains >>> start turn k)

def InFrame (c : Cell) : Prop := 0 ≤ c.1 ∧ c.1 < side ∧ 0 ≤ c.2 ∧ c.2 < side

theorem InFrame.coordinates {c} (inside : InFrame c) : ∃ x < side, ∃ y < side, c = (↑x, ↑y) :=
  ⟨c.1.toNat, (Int.toNat_lt inside.1).2 inside.2.1, c.2.toNat, (Int.toNat_lt inside.2.2.1).2 inside.2.2.2,
    by rw [Int.toNat_of_nonneg inside.1, Int.toNat_of_nonneg inside.2.2.1]⟩

theorem cells_inFrame {set c} : cells set c → InFrame c := by
  rintro ⟨x, hx, y, hy, rfl, -⟩
  grind [InFrame]

theorem cells_iff {set x y} (hx : x < side) (hy : y < side) :
    cells set (↑x, ↑y) ↔ set.testBit (position x y) :=
  ⟨by grind [cells], (⟨x, hx, y, hy, rfl, ·⟩)⟩

theorem marks_iff {gains turn k x y} (hx : x < side) (hy : y < side) :
    Marks gains turn k (↑x, ↑y) ↔ gains.testBit (start turn k + position x y) := by
  rw [Marks, cells_iff hx hy, Nat.testBit_shiftRight]

theorem frame_bit {x y} (hx : x < side) (hy : y < side) : frame.testBit (position x y) :=
  rows_iff.2 ⟨x, hx, y, hy, rfl⟩

theorem sizes : depth = shape.length + 1 ∧ gap = frameBits + frameBits ∧ half ≤ frameBits ∧
    frame < 2 ^ frameBits := by decide +kernel

theorem position_small {x y} (hx : x < side) (hy : y < side) : position x y < frameBits :=
  (Nat.pow_lt_pow_iff_right (by decide)).1
    (Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit (frame_bit hx hy)) sizes.2.2.2)

theorem start_succ (turn k i) : start turn (k + 1) + i = gap + (start turn k + i) := by
  simp only [start, Nat.add_eq, Nat.mul_eq]
  grind

theorem shl_iff {set distance i} : (Nat.shiftLeft set distance).testBit (distance + i) ↔ set.testBit i := by
  simp

/-- `f n`, with `n` evaluated first, so that the kernel remembers the result from one card to the next. -/
def memo (f : Nat → Nat) (n : Nat) : Nat := Nat.rec (f 0) (fun m _ => f (Nat.succ m)) n

theorem memo_eq (f n) : memo f n = f n := by cases n <;> rfl

/-- The same set for every turn, and for each gain below `count`. -/
def everywhere (count set : Nat) : Nat := anyBelow 8 fun turn =>
  Nat.shiftLeft (anyBelow count fun k => Nat.shiftLeft set (Nat.mul k gap)) (start turn 0)

theorem everywhere_bit {count set turn k i} (small : turn < 8) (low : k < count) (bit : set.testBit i) :
    (everywhere count set).testBit (start turn k + i) := by
  rw [show start turn k + i = start turn 0 + (Nat.mul k gap + i) by
    simp only [start, Nat.add_eq, Nat.mul_eq]; grind]
  exact anyBelow_iff.2 ⟨turn, small, shl_iff.2 (anyBelow_iff.2 ⟨k, low, shl_iff.2 bit⟩)⟩

/-- Every anchor, with each gain up to `order`. -/
def upTo (order : Nat) : Nat := everywhere (Nat.succ order) frame

def window : Nat := upTo shape.length

/-- The copies with an anchor in the frame are marked, and those that miss the envelope gain
at most the order. -/
def gainOf (sets gains order : Nat) : Gain := fun turn anchor k =>
  (InFrame anchor → Marks gains turn k anchor) ∧
    (k ≤ order ∨ InFrame anchor ∧ ∃ c ∈ shape, cells sets (landing turn anchor c))

/-! ### Symmetries -/

def wideExchange (mask distance : Nat) : Nat → Nat := exchange (everywhere depth mask) distance

def wideMirrorX : Nat → Nat := rounds fun level => wideExchange (stripes level) (Nat.pow 2 level)
def wideMirrorY : Nat → Nat :=
  rounds fun level => wideExchange (stripes (rowDigit level)) (Nat.pow 2 (rowDigit level))
def wideTranspose : Nat → Nat := rounds fun level gains => Nat.lor
  (Nat.land gains (everywhere depth (diagonal level)))
    (wideExchange (corner level) (cornerDistance level) gains)

/-- `wide` does to each set of a table what `f` does to one. -/
def Widens (f wide : Nat → Nat) : Prop := ∀ turn < 8, ∀ k < depth, ∀ set gains : Nat,
  (∀ i, set.testBit i → gains.testBit (start turn k + i)) →
    ∀ i, (f set).testBit i → (wide gains).testBit (start turn k + i)

theorem exchange_widens (mask distance) : Widens (exchange mask distance) (wideExchange mask distance) := by
  intro turn small k low set gains part i
  have masked := fun i => @everywhere_bit depth mask turn k i small low
  simp only [wideExchange, exchange, lor_iff, land_iff, Nat.shiftLeft_eq', Nat.shiftRight_eq',
    Nat.testBit_shiftLeft, Nat.testBit_shiftRight, Bool.and_eq_true, decide_eq_true_eq]
  refine .imp (fun ⟨above, bits⟩ => ⟨by omega, ?_⟩) (.imp (Nat.add_left_comm .. ▸ part _) (masked _))
  exact Nat.add_sub_assoc above _ ▸ bits.imp (part _) (masked _)

theorem rounds_widens {round wide} (each : ∀ level, Widens (round level) (wide level)) :
    Widens (rounds round) (rounds wide) := by
  intro turn small k low set gains part
  unfold rounds
  induction levels with
  | zero => exact part
  | succ n ih => exact each n turn small k low _ _ ih

/-- One symmetry of the frame, as it acts on sets, on tables and on turns. -/
def Acts (f wide after : Nat → Nat) : Prop := ∃ move, Carries f move ∧ Turns move after ∧
  (∀ c, InFrame (move c) ↔ InFrame c) ∧
  ∀ turn < 8, ∀ k < depth, ∀ gains c, Marks gains turn k c → Marks (wide gains) turn k (move c)

theorem Acts.mirror {f wide after move} (carries : Carries f move) (widens : Widens f wide)
    (onto : ∀ c, InFrame (move c) ↔ InFrame c) (turns : Turns move after) : Acts f wide after :=
  ⟨move, carries, turns, onto, fun turn small k low gains c marked =>
    have ⟨x, hx, y, hy, same, bit⟩ := carries.envelope _ c marked
    same ▸ (marks_iff hx hy).2 (widens turn small k low _ gains (by simp) _ bit)⟩

theorem Acts.when {f wide after g wider later} (first : Acts f wide after) (second : Acts g wider later)
    (flag symmetry) : Acts (fun n => when flag symmetry g (f n)) (fun n => when flag symmetry wider (wide n))
      fun n => when flag symmetry later (after n) := by
  unfold _root_.when
  cases Nat.beq _ _
  · exact first
  have ⟨a, a₁, a₂, a₃, a₄⟩ := first
  have ⟨b, b₁, b₂, b₃, b₄⟩ := second
  exact ⟨fun c => b (a c),
    ⟨b₁.1.comp a₁.1, fun _ _ h => b₁.2 _ _ (a₁.2 _ _ h), fun _ _ h => b₁.3 _ _ (a₁.3 _ _ h)⟩,
    fun t small => ⟨(b₂ _ (a₂ t small).1).1, fun _ _ =>
      (congrArg b ((a₂ t small).2 ..)).trans ((b₂ _ (a₂ t small).1).2 ..)⟩,
    fun c => (b₃ _).trans (a₃ c), fun t small k low _ _ h => b₄ t small k low _ _ (a₄ t small k low _ _ h)⟩

def wideOrient (symmetry gains : Nat) : Nat :=
  when 1 symmetry wideTranspose (when 4 symmetry wideMirrorY (when 2 symmetry wideMirrorX gains))

def turnAfter (turn symmetry : Nat) : Nat := when 1 symmetry (fun t => t ^^^ (4 + t % 2 * 2))
  (when 4 symmetry (· ^^^ 7) (when 2 symmetry (· ^^^ 5) turn))

theorem orient_acts (symmetry) : Acts (orient symmetry) (wideOrient symmetry) (turnAfter · symmetry) := by
  have stay : Acts id id id :=
    ⟨id, ⟨⟨_, .head _, 0, 0, by simp⟩, fun _ _ => id, fun _ _ => id⟩, by simp [Turns], by simp, by simp⟩
  refine ((stay.when (.mirror mirrorX_carries (rounds_widens fun _ => exchange_widens _ _) ?_
      (.tried 5 (by decide) (by decide +kernel))) 2 symmetry).when
    (.mirror mirrorY_carries (rounds_widens fun _ => exchange_widens _ _) ?_
      (.tried 7 (by decide) (by decide +kernel))) 4 symmetry).when
    (.mirror transpose_carries (rounds_widens fun level turn small k low set gains part i => ?_) ?_
      (.tried 4 (by decide) (by decide +kernel))) 1 symmetry
  case refine_3 =>
    simp only [lor_iff, land_iff]
    exact .imp (.imp (part _) (everywhere_bit small low)) (exchange_widens _ _ turn small k low _ _ part i)
  all_goals intro c; simp only [InFrame]; omega

@[irreducible] def turnBits : Nat := depth * gap

/-- The table of a card after a symmetry. -/
def turned (symmetry gains : Nat) : Nat := anyBelow 8 fun turn =>
  Nat.shiftLeft (Nat.land (Nat.shiftRight (wideOrient symmetry gains) (Nat.mul turn turnBits))
    (2 ^ turnBits - 1))
    (Nat.mul (memo (turnAfter turn) symmetry) turnBits)

theorem orient_races (symmetry) {sets gains order height}
    (races : (cardOf sets height).Races (gainOf sets gains order)) :
    (cardOf (orient symmetry sets) height).Races
      (gainOf (orient symmetry sets) (turned symmetry gains) order) := by
  obtain ⟨move, carries, turns, onto, marks⟩ := orient_acts symmetry
  have := sizes
  refine races.place carries.1 turns (Nat.le_refl _) (carries.2 _) (carries.3 _)
    fun turn small anchor k low ⟨marked, near⟩ => ⟨fun inside => ?_, near.imp_right <| .imp (onto _).2 <|
      .imp fun c => .imp_right fun h => (turns turn small).2 .. ▸ carries.3 _ _ h⟩
  obtain ⟨x, hx, y, hy, same, bit⟩ := marks turn small k (by omega) _ _ (marked ((onto _).1 inside))
  have split t : start t k + position x y = Nat.mul t turnBits + (k * gap + half + position x y) := by
    simp only [start, turnBits, Nat.add_eq, Nat.mul_eq]; grind
  have short : k * gap + half + position x y < turnBits := by
    have := position_small hx hy
    have := Nat.mul_le_mul_right gap low
    rw [turnBits, sizes.1, Nat.succ_mul]; omega
  rw [Nat.testBit_shiftRight, split] at bit
  rw [same, marks_iff hx hy, split]
  refine anyBelow_iff.2 ⟨turn, small, ?_⟩
  rw [memo_eq, shl_iff, land_iff]
  exact ⟨(Nat.testBit_shiftRight _).trans bit, by simpa using short⟩

/-! ### The copies that meet a set -/

theorem shifted_cells {set shift x y} (hx : x < side) :
    (shifted set shift).testBit (position x y + origin) ↔ ∃ d, cells set d ∧ shiftBy shift d = (↑x, ↑y) := by
  rw [shifted_iff]
  constructor
  · exact fun ⟨u, hu, v, hv, bit, same⟩ => ⟨_, ⟨u, hu, v, hv, rfl, bit⟩, (shiftBy_iff hu hx).2 same.symm⟩
  · rintro ⟨_, ⟨u, hu, v, hv, rfl, bit⟩, same⟩
    exact ⟨u, hu, v, hv, bit, ((shiftBy_iff hu hx).1 same).symm⟩

/-- A product with this is a row of shifted sets. -/
def comb (shift : Nat → Nat) (count : Nat) : Nat :=
  Nat.rec 0 (fun p low => Nat.add (Nat.shiftLeft 1 (Nat.add (Nat.mul p gap) (shift p))) low) count

theorem comb_sound {set shift count} (small : set < 2 ^ frameBits)
    (short : ∀ p < count, shift p ≤ frameBits) :
    set * comb shift count < 2 ^ (count * gap) ∧ ∀ p < count, ∀ i < gap,
      (set * comb shift count).testBit (p * gap + i) = (set <<< shift p).testBit i := by
  induction count with
  | zero => exact ⟨Nat.two_pow_pos _, nofun⟩
  | succ n ih =>
    obtain ⟨below, bits⟩ := ih fun p h => short p (by omega)
    have split : set * comb shift (n + 1) = 2 ^ (n * gap) * (set <<< shift n) + set * comb shift n := by
      show set * (1 <<< (n * gap + shift n) + comb shift n) = _
      simp only [Nat.shiftLeft_eq, Nat.pow_add]; grind
    have fits : set <<< shift n < 2 ^ gap := by
      rw [Nat.shiftLeft_eq, sizes.2.1, Nat.pow_add]
      exact Nat.mul_lt_mul_of_lt_of_le small
        (Nat.pow_le_pow_right (by decide) (short n (by omega))) (Nat.two_pow_pos _)
    rw [split]
    refine ⟨?_, fun p listed i low => ?_⟩
    · have := Nat.mul_le_mul_left (2 ^ (n * gap)) fits
      rw [Nat.succ_mul n, Nat.pow_add]; rw [Nat.mul_succ] at this; omega
    rw [Nat.testBit_two_pow_mul_add _ below]
    obtain earlier | rfl := Nat.lt_succ_iff_lt_or_eq.1 listed
    · have := Nat.mul_le_mul_right gap earlier
      rw [if_pos (by rw [Nat.succ_mul] at this; omega), bits p earlier i low]
    · rw [if_neg (by omega), Nat.add_sub_cancel_left]

/-- The shift from where `c` lands to the anchor. -/
def toAnchor (c : Cell) (turn : Nat) : Nat :=
  position (side - (arm turn c).1).toNat (side - (arm turn c).2).toNat

/-- The most columns or rows from the hub to another cell. -/
@[irreducible] def margin : Nat := 1

/-- Every copy through one of these cells has its anchor in the frame. -/
def inner : Nat := rows (side - 2 * margin) (side - 2 * margin) <<< position margin margin

theorem toAnchor_sound : ∀ c ∈ shape, ∀ turn < 8, shiftBy (toAnchor c turn) (arm turn c) = (0, 0) ∧
    origin ≤ toAnchor c turn + half ∧ toAnchor c turn + half ≤ origin + frameBits ∧
    within (shifted inner (toAnchor c turn)) (shifted frame origin) := by decide +kernel

theorem toAnchor_iff {c turn d anchor} (member : c ∈ shape) (small : turn < 8) :
    shiftBy (toAnchor c turn) d = anchor ↔ d = landing turn anchor c := by
  have := (toAnchor_sound c member turn small).1
  simp only [shiftBy, landing, Prod.ext_iff] at this ⊢
  omega

theorem inner_anchor {turn anchor c} (member : c ∈ shape) (small : turn < 8)
    (inside : cells inner (landing turn anchor c)) : InFrame anchor :=
  (toAnchor_iff (anchor := anchor) member small).2 rfl ▸
    cells_inFrame (cells_of_within (toAnchor_sound c member turn small).2.2.2 _ inside)

/-- The copies in which `c` lands in the set, with every gain. -/
def landsIn (set : Nat) (c : Cell) : Nat := Nat.mul (framed set)
  (comb (fun p => Nat.sub (Nat.add (memo (toAnchor c) (Nat.div p depth)) half) origin) (8 * depth))

section
variable {set turn k x y : Nat} (small : turn < 8) (low : k ≤ shape.length) (hx : x < side) (hy : y < side)
include small low hx hy

theorem landsIn_iff {c} (member : c ∈ shape) :
    (landsIn set c).testBit (start turn k + position x y) ↔ cells set (landing turn (x, y) c) := by
  obtain ⟨deep, wide, centre, framed_small⟩ := sizes
  have bounds := toAnchor_sound c member
  have number : (turn * depth + k) / depth = turn := by
    rw [Nat.mul_comm, Nat.mul_add_div (by omega), Nat.div_eq_of_lt (by omega), Nat.add_zero]
  have bit := (comb_sound (set := framed set) (count := 8 * depth)
    (shift := fun p => memo (toAnchor c) (p / depth) + half - origin)
    (Nat.lt_of_le_of_lt Nat.and_le_right framed_small) fun p h => by
      have := bounds (p / depth) (Nat.div_lt_of_lt_mul (by omega)); rw [memo_eq]; omega).2
    (turn * depth + k) ((Nat.div_lt_iff_lt_mul (by omega)).1 (by omega))
    (half + position x y) (by have := position_small hx hy; omega)
  rw [← Nat.add_assoc, number, memo_eq] at bit
  refine Iff.trans ?_ ((shifted_cells (set := set) (shift := toAnchor c turn) (y := y) hx).trans
    (by simp only [toAnchor_iff member small, exists_eq_right]))
  refine Bool.eq_iff_iff.1 (bit.trans ?_)
  have := (bounds turn small).2.1
  rw [← Bool.eq_iff_iff.2 (shl_iff (distance := origin)),
    ← Bool.eq_iff_iff.2 (shl_iff (set := shifted ..) (distance := half))]
  simp only [shifted, Nat.shiftLeft_eq', ← Nat.shiftLeft_add, Nat.sub_add_cancel this]
  exact congrArg _ (by omega)

def meeting (set : Nat) : Nat := shape.rec 0 fun c _ rest => Nat.lor (landsIn set c) rest

theorem meeting_iff : (meeting set).testBit (start turn k + position x y) ↔
    ∃ c ∈ shape, cells set (landing turn (x, y) c) := by
  have each := fun c => @landsIn_iff set turn k x y small low hx hy c
  unfold meeting
  generalize shape = part at each
  induction part with
  | nil => simp
  | cons c rest ih => simp only [lor_iff, each c (.head _), ih fun c h => each c (.tail _ h)]; simp

/-- Each copy, with those gains that are at least the count of its cells in the set. -/
def atMost (set : Nat) : Nat := shape.rec window fun c _ rest => Nat.lor (without rest (landsIn set c))
  (Nat.land (Nat.shiftLeft rest gap) (everywhere shape.length (Nat.shiftLeft frame gap)))

theorem atMost_bit (few : count (fun c => cells set (landing turn (x, y) c)) ≤ k) :
    (atMost set).testBit (start turn k + position x y) := by
  have each := fun k low c => @landsIn_iff set turn k x y small low hx hy c
  have all k (low : k ≤ shape.length) : window.testBit (start turn k + position x y) :=
    everywhere_bit small (Nat.lt_succ_of_le low) (frame_bit hx hy)
  have upper k (low : k < shape.length) :=
    everywhere_bit small low (shl_iff (distance := gap).2 (frame_bit hx hy))
  unfold atMost
  unfold count at few
  generalize shape.length = size at *
  generalize shape = part at *
  induction part generalizing k with
  | nil => exact all k low
  | cons c rest ih =>
    replace ih k low few := @ih k low few fun k low c h => each k low c (.tail _ h)
    simp only [lor_iff, without_iff, land_iff, each k low c (.head _)]
    by_cases inside : cells set (landing turn (x, y) c)
    · rw [List.countP_cons_of_pos (by simpa)] at few
      obtain ⟨k, rfl⟩ := Nat.exists_eq_add_one.2 (Nat.zero_lt_of_lt few)
      rw [start_succ, shl_iff]
      exact .inr ⟨ih k (Nat.le_of_succ_le low) (Nat.le_of_succ_le_succ few),
        Nat.add_left_comm .. ▸ upper k low⟩
    · exact .inl ⟨ih k low (Nat.le_trans (List.Sublist.countP_le (.cons _ (.refl _))) few), inside⟩

end
