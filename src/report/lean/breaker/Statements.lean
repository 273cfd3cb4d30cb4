/-! ## Statements as numbers

The cell (x, y) of the file's box is bit `y * width + x` of a zone. A copy is bit `turnCount * c + turn`
of a set of copies, where `c` is its anchor. Some bits stand for copies that wrap around the box. They do no
harm: the rules hold for any winning sets. -/

namespace Breaker

-- Only the kernel computes with these.
@[irreducible] def width : Nat := 1
@[irreducible] def area : Nat := 1
/-- Whether the defence has threats. -/
@[irreducible] def racing : Bool := false

theorem area_pos : 0 < area := by decide +kernel

def offset (turn : Nat) (c : Cell) : Nat := (area - ((arm turn c).2 * width + (arm turn c).1)).toNat

/-- The copies through the cell number `area`. Those through any other cell are these, shifted. -/
@[irreducible] def pattern : Nat := anyBelow turnCount fun turn => anyBelow (shapeOf turn).length fun i =>
  Nat.pow 2 (turnCount * offset turn ((shapeOf turn).getD i (0, 0)) + turn)

def through (c : Nat) : Nat := Nat.shiftRight pattern (Nat.mul turnCount (Nat.sub area c))

theorem through_cell {c anchor turn} (inside : c < area) (small : turn < turnCount)
    (bit : (through c).testBit (turnCount * anchor + turn)) :
    ∃ d ∈ shapeOf turn, c = area + anchor - offset turn d := by
  replace bit : pattern.testBit (turnCount * (area - c) + (turnCount * anchor + turn)) :=
    (Nat.testBit_shiftRight _).symm.trans bit
  simp only [pattern, anyBelow_iff, pow_iff, ← Nat.add_assoc, ← Nat.mul_add] at bit
  obtain ⟨other, low, i, short, same⟩ := bit
  obtain rfl : other = turn := by simpa [Nat.mod_eq_of_lt, low, small] using congrArg (· % turnCount) same
  have := Nat.eq_of_mul_eq_mul_left turnCount_pos (Nat.add_right_cancel same)
  exact ⟨(shapeOf other).getD i (0, 0), by simp [short], by omega⟩

/-- The winning sets are the parts that the copies `live` have in the zone. -/
def game (live zone : Nat) : Game Nat := fun Y =>
  ∃ i, live.testBit i ∧ ∀ c < area, zone.testBit c → (through c).testBit i → Y c

/-- The cell number `c` of a box with this lower-left corner. -/
def cellOf (corner : Cell) (c : Nat) : Cell := (corner.1 + ↑(c % width), corner.2 + ↑(c / width))

def indexOf (corner p : Cell) : Nat := ((p.2 - corner.2) * width + (p.1 - corner.1)).toNat

/-- Breaker's winning sets: those that make a copy with the cells `owned`, among the cells `reserved`. -/
def built (owned reserved : Nat) : Game Nat := fun Y => racing ∧
  ∃ shape ∈ shapes, ∃ place, IsPlacement place ∧
    ∀ d ∈ shape, ∃ c < area, cellOf (0, 0) c = place d ∧ (owned.testBit c ∨ reserved.testBit c ∧ Y c)

theorem Won.built {a b a' b' Y Y'} (won : Won (built a b) Y) (more : racing → ∀ c,
    a.testBit c ∨ b.testBit c ∧ Y c → a'.testBit c ∨ b'.testBit c ∧ Y' c) : Won (built a' b') Y' :=
  have ⟨_, ⟨strong, shape, listed, place, placement, copy⟩, owned⟩ := won
  .self ⟨strong, shape, listed, place, placement, fun d member =>
    (copy d member).imp fun c =>
      .imp_right <| .imp_right <| more strong c ∘ .imp_right (.imp_right (owned c))⟩

/-! ### Sums and pairs -/

theorem sum_sound {n live zone owned reserved more other}
    (stops : Holds n (game live zone) (built owned reserved)) (summand : Stops n (game more other))
    (needs : ∀ c, reserved.testBit c → zone.testBit c) (free : apart zone other) :
    Holds n (game (Nat.lor live more) (Nat.lor zone other)) (built owned reserved) := by
  replace free := apart_sound free
  refine (stops.sum (zone.testBit ·) summand fun _ won => won.built (by grind)).mono
    fun Y ⟨i, bit, owned⟩ => .self ?_
  simp only [lor_iff] at bit owned
  exact bit.imp (fun bit => .self ⟨i, bit, by grind⟩) fun bit => .self ⟨i, bit, by grind⟩

def cellAt (digits : Nat) : Nat := Nat.mod (Nat.land digits 0xfff) area

theorem cellAt_inside (digits) : cellAt digits < area := Nat.mod_lt _ area_pos

def pairZone (pair : Nat) : Nat :=
  Nat.lor (Nat.pow 2 (cellAt pair)) (Nat.pow 2 (cellAt (Nat.shiftRight pair 12)))

def pairLive (pair : Nat) : Nat :=
  Bool.rec (Nat.land (through (cellAt pair)) (through (cellAt (Nat.shiftRight pair 12)))) 0
    (Nat.beq (cellAt pair) (cellAt (Nat.shiftRight pair 12)))

theorem pair_sound {n} (pair) : Stops n (game (pairLive pair) (pairZone pair)) := by
  unfold pairLive pairZone
  cases same : Nat.beq _ _
  · exact (Stops.pair (Nat.ne_of_beq_eq_false same)).mono fun Y ⟨i, bit, owned⟩ => .self
      ⟨owned _ (cellAt_inside _) (lor_iff.2 (.inl (pow_iff.2 rfl))) (land_iff.1 bit).1,
        owned _ (cellAt_inside _) (lor_iff.2 (.inr (pow_iff.2 rfl))) (land_iff.1 bit).2⟩
  · exact .nothing fun _ ⟨_, bit, _⟩ => by simp at bit

/-! ### Counting

All copies count their cells at once: a copy with at least `j` is in layer `j` of one long number. -/

def layer : Nat := turnCount * area

theorem layer_pos : 0 < layer := Nat.mul_pos turnCount_pos area_pos

def everyLayer (c : Nat) : Nat :=
  anyBelow (mostCells + 1) fun j => (through c % 2 ^ layer) <<< (layer * j)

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
  /-- Copies first change their turn, and then move as their anchors do. -/
  (turns anchors : Moves)

def Mirror.live (mirror : Mirror) (live : Nat) : Nat := mirror.anchors.apply (mirror.turns.apply live)

/-- For threats, the mirror must also be one of the plane. -/
def Mirror.check (mirror : Mirror) : Bool := both (allBelow area fun c =>
    mirror.cell c < area ∧ mirror.cell (mirror.cell c) = c ∧
    (mirror.zone.apply (2 ^ c)).testBit (mirror.cell c) ∧
    within (mirror.live (through c)) (through (mirror.cell c))) <|
  racing → ∃ turn ∈ symmetries, allBelow area fun c => cellOf (0, 0) (mirror.cell c) =
    ((turn (cellOf (0, 0) c)).1 + (cellOf (0, 0) (mirror.cell 0)).1,
      (turn (cellOf (0, 0) c)).2 + (cellOf (0, 0) (mirror.cell 0)).2)

theorem Mirror.sound {mirror : Mirror} (checked : mirror.check) {n live zone owned reserved}
    (stops : Holds n (game live zone) (built owned reserved)) :
    Holds n (game (mirror.live live) (mirror.zone.apply zone))
      (built (mirror.zone.apply owned) (mirror.zone.apply reserved)) := by
  have each c inside := of_decide_eq_true (allBelow_iff.1 (both_iff.1 checked).1 c inside)
  have moved {set c} inside (member : set.testBit c) : (mirror.zone.apply set).testBit (mirror.cell c) :=
    have ⟨_, same, moved⟩ := mirror.zone.traces _ _ (each c inside).2.2.1
    moved _ (pow_iff.1 same ▸ member)
  refine stops.embed (fun c => if c < area then mirror.cell c else c) (fun x y => ?_)
    (fun Y ⟨k, bit, owned⟩ => ?_) fun Y ⟨X, ⟨strong, shape, listed, place, placement, copy⟩, owned⟩ => ?_
  · have := fun inside => (each x inside).imp_right And.left
    have := fun inside => (each y inside).imp_right And.left
    clear moved each stops checked
    grind
  · obtain ⟨j, bit, second⟩ := mirror.anchors.traces _ _ bit
    obtain ⟨i, bit, first⟩ := mirror.turns.traces _ _ bit
    refine .inr (.self ⟨i, bit, fun c inside member holds => ?_⟩)
    simp only [if_pos inside]
    exact owned _ (each c inside).1 (moved inside member)
      (within_iff.1 (each c inside).2.2.2 _ (second _ (first _ holds)))
  obtain ⟨turn, member, turns⟩ := of_decide_eq_true (both_iff.1 checked).2 strong
  refine .self ⟨strong, shape, listed, _, IsPlacement.comp ⟨turn, member, (cellOf (0, 0) (mirror.cell 0)).1,
    (cellOf (0, 0) (mirror.cell 0)).2, fun _ => rfl⟩ placement, fun d part => ?_⟩
  obtain ⟨c, inside, same, has⟩ := copy d part
  exact ⟨_, (each c inside).1, same ▸ of_decide_eq_true (allBelow_iff.1 turns c inside),
    has.imp (moved inside) (.imp (moved inside) fun h => by simpa only [if_pos inside] using owned c h)⟩

/-- The mirrors of x, of y and of the diagonal. -/
structure Mirrors where
  (x y diagonal : Mirror)

def Mirrors.Sound (mirrors : Mirrors) : Prop := mirrors.x.check ∧ mirrors.y.check ∧ mirrors.diagonal.check

def Mirrors.orient (mirrors : Mirrors) (apply : Mirror → Nat → Nat) (symmetry set : Nat) : Nat :=
  Bool.rec (when 1 symmetry (apply mirrors.diagonal) (when 4 symmetry (apply mirrors.y)
    (when 2 symmetry (apply mirrors.x) set))) set (Nat.beq symmetry 0)

abbrev Mirrors.cells (mirrors : Mirrors) : (symmetry set : Nat) → Nat := mirrors.orient (·.zone.apply)

theorem Mirrors.orient_sound {mirrors : Mirrors} (sound : mirrors.Sound) (symmetry)
    {n live zone owned reserved}
    (stops : Holds n (game live zone) (built owned reserved)) :
    Holds n (game (mirrors.orient Mirror.live symmetry live) (mirrors.cells symmetry zone))
      (built (mirrors.cells symmetry owned) (mirrors.cells symmetry reserved)) := by
  have step {mirror : Mirror} (flag) (checked : mirror.check) {live zone owned reserved}
      (stops : Holds n (game live zone) (built owned reserved)) :
      Holds n (game (when flag symmetry mirror.live live) (when flag symmetry mirror.zone.apply zone))
        (built (when flag symmetry mirror.zone.apply owned)
          (when flag symmetry mirror.zone.apply reserved)) := by
    unfold when
    cases Nat.beq _ _
    · exact stops
    · exact Mirror.sound checked stops
  unfold cells orient
  cases Nat.beq _ _
  · exact step 1 sound.2.2 (step 4 sound.2.1 (step 2 sound.1 stops))
  · exact stops

end Breaker
