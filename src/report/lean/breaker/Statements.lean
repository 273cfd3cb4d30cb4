/-! ## Statements as numbers

The cell (x, y) of the file's box is bit `y * width + x` of a zone. A copy is bit `8 * c + turn` of a
set of copies, where `c` is the cell on which the shape's first cell lands. Some bits stand for copies
that wrap around the box. They do no harm: the rules hold for any winning sets. -/

namespace Breaker

-- Only the kernel computes with these.
@[irreducible] def width : Nat := 1
@[irreducible] def area : Nat := 1

theorem area_pos : 0 < area := by decide +kernel

def offset (turn : Nat) (c : Cell) : Nat := (area - ((arm turn c).2 * width + (arm turn c).1)).toNat

def anyBelow (count : Nat) (set : Nat → Nat) : Nat := Nat.rec 0 (fun i rest => Nat.lor (set i) rest) count

theorem lor_iff {a b i} : (Nat.lor a b).testBit i ↔ a.testBit i ∨ b.testBit i := by simp
theorem land_iff {a b i} : (Nat.land a b).testBit i ↔ a.testBit i ∧ b.testBit i := by simp
theorem pow_iff {a i} : (Nat.pow 2 a).testBit i ↔ a = i := by simp [Nat.testBit_two_pow]

theorem anyBelow_iff {count set i} : (anyBelow count set).testBit i ↔ ∃ j < count, (set j).testBit i := by
  induction count with
  | zero => simp [show anyBelow 0 set = 0 from rfl]
  | succ n ih => rw [Nat.exists_lt_succ_right, ← ih, or_comm]; exact lor_iff

/-- The copies through the cell number `area`. Those through any other cell are these, shifted. -/
@[irreducible] def pattern : Nat := anyBelow 8 fun turn =>
  anyBelow shape.length fun i => Nat.pow 2 (8 * offset turn (shape.getD i (0, 0)) + turn)

def through (c : Nat) : Nat := Nat.shiftRight pattern (Nat.mul 8 (Nat.sub area c))

theorem through_cell {c anchor turn} (inside : c < area) (small : turn < 8)
    (bit : (through c).testBit (8 * anchor + turn)) : ∃ d ∈ shape, c = area + anchor - offset turn d := by
  replace bit : pattern.testBit (8 * (area - c) + (8 * anchor + turn)) :=
    (Nat.testBit_shiftRight _).symm.trans bit
  simp only [pattern, anyBelow_iff, pow_iff] at bit
  obtain ⟨other, _, i, short, same⟩ := bit
  obtain rfl : other = turn := by omega
  exact ⟨shape.getD i (0, 0), by simp [short], by omega⟩

/-- The winning sets are the parts that the copies `live` have in the zone. -/
def game (live zone : Nat) : Game Nat := fun Y =>
  ∃ i, live.testBit i ∧ ∀ c < area, zone.testBit c → (through c).testBit i → Y c

def apart (a b : Nat) : Bool := Nat.beq (Nat.land a b) 0

theorem apart_sound {a b} (checked : apart a b) (i) : ¬(a.testBit i ∧ b.testBit i) := by
  rw [← land_iff, Nat.eq_of_beq_eq_true checked]; simp

/-! ### Pairs -/

def cellAt (digits : Nat) : Nat := Nat.mod (Nat.land digits 0xfff) area

theorem cellAt_inside (digits) : cellAt digits < area := Nat.mod_lt _ area_pos

def pairZone (pair : Nat) : Nat :=
  Nat.lor (Nat.pow 2 (cellAt pair)) (Nat.pow 2 (cellAt (Nat.shiftRight pair 12)))

def pairLive (pair : Nat) : Nat :=
  Bool.rec (Nat.land (through (cellAt pair)) (through (cellAt (Nat.shiftRight pair 12)))) 0
    (Nat.beq (cellAt pair) (cellAt (Nat.shiftRight pair 12)))

theorem pair_sound {n live zone pair} (stops : Stops n (game live zone)) (free : apart zone (pairZone pair)) :
    Stops n (game (Nat.lor live (pairLive pair)) (Nat.lor zone (pairZone pair))) := by
  replace free := apart_sound free
  have := cellAt_inside pair
  have := cellAt_inside (Nat.shiftRight pair 12)
  unfold pairLive pairZone at *
  generalize cellAt pair = a, cellAt (Nat.shiftRight pair 12) = b at *
  simp only [lor_iff, pow_iff] at free
  cases same : Nat.beq a b
  · refine (Stops.sum (zone.testBit ·) stops (.pair (Nat.ne_of_beq_eq_false same))).mono
      fun Y ⟨i, bit, owned⟩ => .self ?_
    simp only [lor_iff, land_iff, pow_iff] at bit owned
    exact bit.imp (fun bit => .self ⟨i, bit, by grind⟩) fun _ => .self (by grind)
  · exact stops.mono fun Y ⟨i, bit, owned⟩ =>
      .self ⟨i, by simpa using bit, fun c inside member => owned c inside (lor_iff.2 (.inl member))⟩

/-! ### Counting

All copies count their cells at once: a copy with at least `j` is in layer `j` of one long number. -/

def layer : Nat := 8 * area

theorem layer_pos : 0 < layer := Nat.mul_pos (by decide) area_pos

def everyLayer (c : Nat) : Nat :=
  anyBelow (shape.length + 1) fun j => (through c % 2 ^ layer) <<< (layer * j)

theorem everyLayer_sound {c i} (bit : (everyLayer c).testBit i) : (through c).testBit (i % layer) := by
  simp only [everyLayer, anyBelow_iff, Nat.testBit_shiftLeft, Nat.testBit_mod_two_pow,
    Bool.and_eq_true, decide_eq_true_eq] at bit
  obtain ⟨j, _, above, below, bit⟩ := bit
  rwa [← Nat.sub_mul_mod above, Nat.mod_eq_of_lt below]

def tally (zone count : Nat) : Nat :=
  Nat.rec (2 ^ layer - 1) (fun c layers =>
    Bool.rec (Nat.lor layers (Nat.land (Nat.shiftLeft layers layer) (everyLayer c))) layers
      (apart zone (Nat.pow 2 c))) count

theorem tally_sound {zone count i} (bit : (tally zone count).testBit i) :
    AtLeast (i / layer) fun c => c < count ∧ zone.testBit c ∧ (through c).testBit (i % layer) := by
  induction count generalizing i with
  | zero =>
    rw [Nat.div_eq_of_lt (of_decide_eq_true ((Nat.testBit_two_pow_sub_one ..).symm.trans bit))]
    nofun
  | succ c ih =>
    have old (bit : (tally zone c).testBit i) := (ih bit).mono
      (Y := fun x => x < c + 1 ∧ zone.testBit x ∧ (through x).testBit (i % layer)) (by grind)
    replace bit : Nat.testBit (Bool.rec (Nat.lor (tally zone c)
      (Nat.land (tally zone c <<< layer) (everyLayer c))) (tally zone c) (apart zone (Nat.pow 2 c))) i := bit
    cases outside : apart zone (Nat.pow 2 c) <;> rw [outside] at bit
    case true => exact old bit
    refine (lor_iff.1 bit).elim old fun bit => ?_
    simp only [land_iff, Nat.testBit_shiftLeft, Bool.and_eq_true, decide_eq_true_eq] at bit
    obtain ⟨j, member⟩ := Nat.exists_testBit_of_ne_zero (Nat.ne_of_beq_eq_false outside)
    obtain ⟨member, rfl⟩ := (land_iff.1 member).imp_right pow_iff.1
    rw [Nat.div_eq_sub_div layer_pos bit.1.1]
    exact (Nat.mod_eq_sub_mod bit.1.1 ▸ ih bit.1.2).insert (a := c) (by omega)
      ⟨Nat.lt_succ_self c, member, everyLayer_sound bit.2⟩ (by grind)

/-- The copies with more than `n` cells in the zone. -/
def large (zone n : Nat) : Nat := Nat.shiftRight (tally zone area) (Nat.mul layer (Nat.succ n))

theorem large_sound {zone n i} (bit : (large zone n % 2 ^ layer).testBit i) :
    AtLeast (n + 1) fun c => c < area ∧ zone.testBit c ∧ (through c).testBit i := by
  rw [Nat.testBit_mod_two_pow, Bool.and_eq_true, decide_eq_true_eq] at bit
  have many := tally_sound (i := layer * (n + 1) + i) ((Nat.testBit_shiftRight _).symm.trans bit.2)
  rwa [Nat.mul_add_div layer_pos, Nat.mul_add_mod, Nat.div_eq_of_lt bit.1, Nat.mod_eq_of_lt bit.1] at many

/-! ### Symmetries

A mirror moves bits by masks and shifts. As that respects unions, it is enough to try it on each cell. -/

inductive Moves
  | done
  /-- The bits in `mask` go up by `shift - layer`. -/
  | move (mask shift : Nat) (rest : Moves)

def Moves.apply (moves : Moves) (set : Nat) : Nat :=
  Nat.shiftRight (Moves.rec 0 (fun mask shift _ rest =>
    Nat.lor (Nat.shiftLeft (Nat.land set mask) shift) rest) moves) layer

/-- Each bit of the image comes from a bit of the source. -/
def Traces (f : Nat → Nat) : Prop :=
  ∀ set j, (f set).testBit j → ∃ i, set.testBit i ∧ ∀ other, other.testBit i → (f other).testBit j

theorem Moves.traces (moves : Moves) : Traces moves.apply := by
  intro set j
  simp only [Moves.apply, Nat.shiftRight_eq', Nat.testBit_shiftRight]
  induction moves with
  | done => simp
  | move mask shift rest ih =>
    simp only [lor_iff, Nat.shiftLeft_eq', Nat.testBit_shiftLeft, Bool.and_eq_true, land_iff]
    rintro (⟨above, bit, masked⟩ | bit)
    · exact ⟨_, bit, fun _ bit => .inl ⟨above, bit, masked⟩⟩
    · exact (ih bit).imp fun _ => .imp_right fun each other bit => .inr (each other bit)

structure Mirror where
  cell : Nat → Nat
  zone : Moves
  /-- Copies first change their turn, and then move as their first cells do. -/
  (turns anchors : Moves)

def Mirror.live (mirror : Mirror) (live : Nat) : Nat := mirror.anchors.apply (mirror.turns.apply live)

def Mirror.check (mirror : Mirror) : Bool := allBelow area fun c =>
  mirror.cell c < area ∧ mirror.cell (mirror.cell c) = c ∧
  (mirror.zone.apply (2 ^ c)).testBit (mirror.cell c) ∧
  within (mirror.live (through c)) (through (mirror.cell c))

theorem Mirror.sound {mirror : Mirror} (checked : mirror.check) {n live zone}
    (stops : Stops n (game live zone)) : Stops n (game (mirror.live live) (mirror.zone.apply zone)) := by
  have each c inside := of_decide_eq_true (allBelow_iff.1 checked c inside)
  refine stops.embed (fun c => if c < area then mirror.cell c else c) (fun x y => ?_)
    fun Y ⟨k, bit, owned⟩ => ?_
  · have := each x
    have := each y
    grind
  obtain ⟨j, bit, second⟩ := mirror.anchors.traces _ _ bit
  obtain ⟨i, bit, first⟩ := mirror.turns.traces _ _ bit
  refine .inr (.self ⟨i, bit, fun c inside member holds => ?_⟩)
  obtain ⟨stays, _, moved, copies⟩ := each c inside
  obtain ⟨_, same, moved⟩ := mirror.zone.traces _ _ moved
  simp only [if_pos inside]
  exact owned _ stays (moved _ (pow_iff.1 same ▸ member)) (within_iff.1 copies _ (second _ (first _ holds)))

/-- The mirrors of x, of y and of the diagonal. -/
structure Mirrors where
  (x y diagonal : Mirror)

def Mirrors.Sound (mirrors : Mirrors) : Prop := mirrors.x.check ∧ mirrors.y.check ∧ mirrors.diagonal.check

def Mirrors.orient (mirrors : Mirrors) (apply : Mirror → Nat → Nat) (symmetry set : Nat) : Nat :=
  Bool.rec (when 1 symmetry (apply mirrors.diagonal) (when 4 symmetry (apply mirrors.y)
    (when 2 symmetry (apply mirrors.x) set))) set (Nat.beq symmetry 0)

theorem Mirrors.orient_sound {mirrors : Mirrors} (sound : mirrors.Sound) (symmetry) {n live zone}
    (stops : Stops n (game live zone)) :
    Stops n (game (mirrors.orient Mirror.live symmetry live)
      (mirrors.orient (·.zone.apply) symmetry zone)) := by
  have step {mirror : Mirror} (flag) (checked : mirror.check) {live zone} (stops : Stops n (game live zone)) :
      Stops n (game (when flag symmetry mirror.live live) (when flag symmetry mirror.zone.apply zone)) := by
    unfold when
    cases Nat.beq _ _
    · exact stops
    · exact Mirror.sound checked stops
  unfold orient
  cases Nat.beq _ _
  · exact step 1 sound.2.2 (step 4 sound.2.1 (step 2 sound.1 stops))
  · exact stops

end Breaker
