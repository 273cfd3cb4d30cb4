/-! ## Gains as numbers

One number holds a set of anchors for each turn, and for each gain from 0 to the size of the largest shape.
The sets lie `gap` bits apart, so that one operation serves them all, and a shift spills into none of them. -/

@[irreducible] def depth : Nat := mostCells + 1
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

theorem sizes : depth = mostCells + 1 ∧ gap = frameBits + frameBits ∧ half ≤ frameBits ∧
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
def memo {α : Type} (f : Nat → α) (n : Nat) : α := Nat.rec (f 0) (fun m _ => f (Nat.succ m)) n

theorem memo_eq {α} (f : Nat → α) (n) : memo f n = f n := by cases n <;> rfl

/-- The same set for every turn, and for each gain below `count`. -/
def everywhere (count set : Nat) : Nat := anyBelow turnCount fun turn =>
  Nat.shiftLeft (anyBelow count fun k => Nat.shiftLeft set (Nat.mul k gap)) (start turn 0)

theorem everywhere_bit {count set turn k i} (small : turn < turnCount) (low : k < count)
    (bit : set.testBit i) : (everywhere count set).testBit (start turn k + i) := by
  rw [show start turn k + i = start turn 0 + (Nat.mul k gap + i) by
    simp only [start, Nat.add_eq, Nat.mul_eq]; grind]
  exact anyBelow_iff.2 ⟨turn, small, shl_iff.2 (anyBelow_iff.2 ⟨k, low, shl_iff.2 bit⟩)⟩

/-- Every anchor, with each gain up to `order`. -/
def upTo (order : Nat) : Nat := everywhere (Nat.succ order) frame

def window : Nat := upTo mostCells

/-- The copies with an anchor in the frame are marked, and those that miss the envelope gain
at most the order. -/
def gainOf (sets gains order : Nat) : Gain := fun turn anchor k =>
  (InFrame anchor → Marks gains turn k anchor) ∧
    (k ≤ order ∨ InFrame anchor ∧ ∃ c ∈ shapeOf turn, cells sets (landing turn anchor c))

/-! ### Symmetries -/

def wideExchange (mask distance : Nat) : Nat → Nat := exchange (everywhere depth mask) distance

def wideMirrorX : Nat → Nat := rounds fun level => wideExchange (stripes level) (Nat.pow 2 level)
def wideMirrorY : Nat → Nat :=
  rounds fun level => wideExchange (stripes (rowDigit level)) (Nat.pow 2 (rowDigit level))
def wideTranspose : Nat → Nat := rounds fun level gains => Nat.lor
  (Nat.land gains (everywhere depth (diagonal level)))
    (wideExchange (corner level) (cornerDistance level) gains)

/-- `wide` does to each set of a table what `f` does to one. -/
def Widens (f wide : Nat → Nat) : Prop := ∀ turn < turnCount, ∀ k < depth, ∀ set gains : Nat,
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
  ∀ turn < turnCount, ∀ k < depth, ∀ gains c, Marks gains turn k c → Marks (wide gains) turn k (move c)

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
    fun t small =>
      have ⟨below, shape, lands⟩ := a₂ t small
      have ⟨still, same, further⟩ := b₂ _ below
      ⟨still, same.trans shape, fun _ _ => (congrArg b (lands ..)).trans (further ..)⟩,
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
def turned (symmetry gains : Nat) : Nat := anyBelow turnCount fun turn =>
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
      .imp fun c => .imp ((turns turn small).2.1 ▸ ·) fun h => (turns turn small).2.2 .. ▸ carries.3 _ _ h⟩
  replace low := Nat.le_trans low (size_le small)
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

/-- A product with this is a row of shifted sets, with nothing in the places that have no shift. -/
def comb (shift : Nat → Option Nat) (count : Nat) : Nat := Nat.rec 0 (fun p low =>
  Nat.add (Nat.shiftLeft ((shift p).elim 0 (Nat.shiftLeft 1)) (Nat.mul p gap)) low) count

theorem comb_sound {set shift count} (small : set < 2 ^ frameBits)
    (short : ∀ p < count, ∀ distance, shift p = some distance → distance ≤ frameBits) :
    set * comb shift count < 2 ^ (count * gap) ∧ ∀ p < count, ∀ i < gap,
      (set * comb shift count).testBit (p * gap + i) = ((shift p).elim 0 (set <<< ·)).testBit i := by
  induction count with
  | zero => exact ⟨Nat.two_pow_pos _, nofun⟩
  | succ n ih =>
    obtain ⟨below, bits⟩ := ih fun p h => short p (by omega)
    have split : set * comb shift (n + 1) =
        2 ^ (n * gap) * (shift n).elim 0 (set <<< ·) + set * comb shift n := by
      show set * ((shift n).elim 0 (1 <<< ·) <<< (n * gap) + comb shift n) = _
      cases shift n <;> simp only [Option.elim, Nat.shiftLeft_eq] <;> grind
    have fits : (shift n).elim 0 (set <<< ·) < 2 ^ gap := by
      cases same : shift n
      · exact Nat.two_pow_pos _
      rw [Option.elim_some, Nat.shiftLeft_eq, sizes.2.1, Nat.pow_add]
      exact Nat.mul_lt_mul_of_lt_of_le small
        (Nat.pow_le_pow_right (by decide) (short n (by omega) _ same)) (Nat.two_pow_pos _)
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

/-- The most columns or rows from a hub to another cell of its shape. -/
@[irreducible] def margin : Nat := 1

/-- Every copy through one of these cells has its anchor in the frame. -/
def inner : Nat := rows (side - 2 * margin) (side - 2 * margin) <<< position margin margin

theorem toAnchor_sound : ∀ turn < turnCount, ∀ c ∈ shapeOf turn,
    shiftBy (toAnchor c turn) (arm turn c) = (0, 0) ∧
    origin ≤ toAnchor c turn + half ∧ toAnchor c turn + half ≤ origin + frameBits ∧
    within (shifted inner (toAnchor c turn)) (shifted frame origin) := by decide +kernel

theorem toAnchor_iff {c turn d anchor} (member : c ∈ shapeOf turn) (small : turn < turnCount) :
    shiftBy (toAnchor c turn) d = anchor ↔ d = landing turn anchor c := by
  have := (toAnchor_sound turn small c member).1
  simp only [shiftBy, landing, Prod.ext_iff] at this ⊢
  omega

theorem inner_anchor {turn anchor c} (member : c ∈ shapeOf turn) (small : turn < turnCount)
    (inside : cells inner (landing turn anchor c)) : InFrame anchor :=
  (toAnchor_iff (anchor := anchor) member small).2 rfl ▸
    cells_inFrame (cells_of_within (toAnchor_sound turn small c member).2.2.2 _ inside)

/-- The copies in which the cell that is picked for their turn lands in the set, with every gain. -/
def landsIn (set : Nat) (pick : Nat → Option Cell) : Nat :=
  let shift turn := (pick turn).map fun c => Nat.sub (Nat.add (toAnchor c turn) half) origin
  Nat.mul (framed set) (comb (fun p => memo shift (Nat.div p depth)) (turnCount * depth))

/-- The cell number `i` of each shape that has so many. -/
def nthCell (i turn : Nat) : Option Cell := (shapeOf turn)[i]?

/-- It has variables for the distances, or in a large frame the kernel would count through them. -/
theorem shift_rebased {set distance old new i : Nat} (fits : old ≤ distance + new) :
    (set <<< (distance + new - old)).testBit (new + i) = (Nat.shiftLeft set distance).testBit (i + old) := by
  simp only [Nat.shiftLeft_eq', Nat.testBit_shiftLeft]
  congr 2 <;> grind

section
variable {set turn k x y : Nat} (small : turn < turnCount) (low : k ≤ mostCells)
  (hx : x < side) (hy : y < side)
include small low hx hy

theorem landsIn_iff {pick} (member : ∀ turn < turnCount, ∀ c, pick turn = some c → c ∈ shapeOf turn) :
    (landsIn set pick).testBit (start turn k + position x y) ↔
      ∃ c, pick turn = some c ∧ cells set (landing turn (x, y) c) := by
  obtain ⟨deep, wide, centre, framed_small⟩ := sizes
  have bounds turn small c picked := toAnchor_sound turn small c (member turn small c picked)
  have number : (turn * depth + k) / depth = turn := by
    rw [Nat.mul_comm, Nat.mul_add_div (by omega), Nat.div_eq_of_lt (by omega), Nat.add_zero]
  have bit := (comb_sound (set := framed set) (count := turnCount * depth)
    (shift := fun p => memo (fun turn => (pick turn).map (toAnchor · turn + half - origin)) (p / depth))
    (Nat.lt_of_le_of_lt Nat.and_le_right framed_small) fun p h _ same => by
      obtain ⟨c, picked, rfl⟩ := Option.map_eq_some_iff.1 (memo_eq .. ▸ same :)
      have := bounds (p / depth) (Nat.div_lt_of_lt_mul (Nat.mul_comm .. ▸ h)) c picked; omega).2
    (turn * depth + k) ((Nat.div_lt_iff_lt_mul (by omega)).1 (by omega))
    (half + position x y) (by have := position_small hx hy; omega)
  rw [← Nat.add_assoc, number, memo_eq] at bit
  refine (Bool.eq_iff_iff.1 bit).trans ?_
  rcases picked : pick turn with _ | c
  · simp
  refine Iff.trans (Bool.eq_iff_iff.1 ?_)
    ((shifted_cells (set := set) (shift := toAnchor c turn) (y := y) hx).trans
      (by simp [toAnchor_iff (member turn small c picked) small]))
  rw [Option.map_some, Option.elim_some]
  exact shift_rebased (bounds turn small c picked).2.1

theorem landsIn_nth (i) : (landsIn set (nthCell i)).testBit (start turn k + position x y) ↔
    ∃ c, (shapeOf turn)[i]? = some c ∧ cells set (landing turn (x, y) c) :=
  landsIn_iff small low hx hy fun _ _ _ => List.mem_of_getElem?

def meeting (set : Nat) : Nat := anyBelow mostCells fun i => landsIn set (nthCell i)

theorem meeting_iff : (meeting set).testBit (start turn k + position x y) ↔
    ∃ c ∈ shapeOf turn, cells set (landing turn (x, y) c) := by
  simp only [meeting, anyBelow_iff, landsIn_nth small low hx hy, List.mem_iff_getElem?]
  exact ⟨fun ⟨i, _, c, nth, lands⟩ => ⟨c, ⟨i, nth⟩, lands⟩, fun ⟨c, ⟨i, nth⟩, lands⟩ =>
    ⟨i, Nat.lt_of_lt_of_le (List.getElem?_eq_some_iff.1 nth).1 (size_le small), c, nth, lands⟩⟩

/-- Each copy, with those gains that are at least the count of its first `size` cells in the set. -/
def atMost (set size : Nat) : Nat := Nat.rec window (fun i rest =>
  Nat.lor (without rest (landsIn set (nthCell i)))
    (Nat.land (Nat.shiftLeft rest gap) (everywhere mostCells (Nat.shiftLeft frame gap)))) size

theorem atMost_bit {size} (few : count ((shapeOf turn).take size) (cells set <| landing turn (x, y) ·) ≤ k) :
    (atMost set size).testBit (start turn k + position x y) := by
  induction size generalizing k with
  | zero => exact everywhere_bit small (Nat.lt_succ_of_le low) (frame_bit hx hy)
  | succ i ih =>
    rw [count, List.take_add_one, List.countP_append] at few
    refine lor_iff.2 ?_
    rw [without_iff, land_iff, landsIn_nth small low hx hy]
    by_cases inside : ∃ c, (shapeOf turn)[i]? = some c ∧ cells set (landing turn (x, y) c)
    · obtain ⟨c, nth, inside⟩ := inside
      rw [nth, Option.toList_some, List.countP_cons_of_pos (by simpa)] at few
      obtain ⟨k, rfl⟩ := Nat.exists_eq_add_one.2 (Nat.zero_lt_of_lt few)
      rw [start_succ, shl_iff]
      exact .inr ⟨ih (Nat.le_of_succ_le low) (Nat.le_of_succ_le_succ few),
        Nat.add_left_comm .. ▸ everywhere_bit small low (shl_iff (distance := gap).2 (frame_bit hx hy))⟩
    · exact .inl ⟨ih low (Nat.le_trans (Nat.le_add_right ..) few), inside⟩

end
