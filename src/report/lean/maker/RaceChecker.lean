/-! ## The checker of gains

A second table has one more number for each card. Its hexadecimal digits, from the right: the order
(3), the width and the height (2 each) of the box in the frame's corner that holds the card and its margin,
and sets in that box with no bits between them. These are the anchors whose mark is not that of a far copy,
for each turn and gain, and then the guards of each child. -/

def orderOf (race : Nat) : Nat := Nat.land race 0xfff
def widthOf (race : Nat) : Nat := Nat.land (Nat.shiftRight race 12) 0xff
def areaOf (race : Nat) : Nat := Nat.mul (widthOf race) (Nat.land (Nat.shiftRight race 20) 0xff)
def fieldOf (race first count : Nat) : Nat :=
  Nat.land (Nat.shiftRight race (Nat.add 28 (Nat.mul first (areaOf race))))
    (Nat.sub (Nat.pow 2 (Nat.mul count (areaOf race))) 1)

/-- Moves `2 ^ steps` fields from `narrow` bits apart to `wide`, in each stretch of `total` bits that
they then fill. The checks are made on the result, so nothing need be proved of this. -/
def spread (total wide steps : Nat) : (narrow packed : Nat) → Nat :=
  Nat.rec (fun _ packed => packed) (fun step rest narrow packed =>
    let ones := (1 <<< total - 1) / (1 <<< (wide * 2 ^ (step + 1)) - 1)
    let low := Nat.land packed (Nat.sub (Nat.shiftLeft ones (Nat.shiftLeft narrow step)) ones)
    rest narrow (Nat.lor low
      (Nat.shiftLeft (Nat.xor packed low) (Nat.shiftLeft (Nat.sub wide narrow) step)))) steps

def doublings : Nat := Nat.log2 (turnCount * depth - 1) + 1

def gainsOf (race : Nat) : Nat :=
  Nat.xor (memo upTo (orderOf race)) (Nat.shiftLeft (spread (gap * 2 ^ doublings) stride levels (widthOf race)
    (spread (gap * 2 ^ doublings) gap doublings (areaOf race) (fieldOf race 0 (turnCount * depth)))) half)

def guardsOf (race i : Nat) : Nat :=
  Nat.rec 0 (fun n _ => spread frameBits stride levels (widthOf race) n.succ)
  (fieldOf race (Nat.add (turnCount * depth) i) 1)

def Raced (entry race : Nat) : Prop :=
  (cardOf (setsOf entry) (heightOf entry)).Races (gainOf (setsOf entry) (gainsOf race) (orderOf race))

def moved (set shift : Nat) : Nat := Nat.shiftRight (shifted set shift) origin

theorem moved_iff {set shift c} :
    cells (moved set shift) c ↔ InFrame c ∧ ∃ d, cells set d ∧ shiftBy shift d = c := by
  suffices InFrame c → (cells (moved set shift) c ↔ ∃ d, cells set d ∧ shiftBy shift d = c) by
    have := @cells_inFrame (moved set shift) c
    grind
  intro inside
  obtain ⟨x, hx, y, hy, rfl⟩ := inside.coordinates
  rw [cells_iff hx hy, ← shifted_cells hx, moved, Nat.shiftRight_eq', Nat.testBit_shiftRight, Nat.add_comm]

theorem cells_bit {set c} : cells set c ↔ InFrame c ∧ set.testBit (position c.1.toNat c.2.toNat) :=
  ⟨fun h => ⟨cells_inFrame h, by obtain ⟨x, -, y, -, rfl, bit⟩ := h; exact bit⟩,
    fun ⟨inside, bit⟩ => by obtain ⟨x, hx, y, hy, rfl⟩ := inside.coordinates; exact (cells_iff hx hy).2 bit⟩

theorem cells_land {a b c} : cells (Nat.land a b) c ↔ cells a c ∧ cells b c := by grind [cells_bit, land_iff]
theorem cells_lor {a b c} : cells (Nat.lor a b) c ↔ cells a c ∨ cells b c := by grind [cells_bit, lor_iff]
theorem cells_without {a b c} : cells (without a b) c ↔ cells a c ∧ ¬cells b c := by
  grind [cells_bit, without_iff]

theorem cells_within {a b c} (sub : within (framed a) b) : cells a c → cells b c :=
  fun ⟨x, hx, y, hy, same, bit⟩ =>
    ⟨x, hx, y, hy, same, within_iff.1 sub _ (land_iff.2 ⟨bit, frame_bit hx hy⟩)⟩

section
variable (table races : Nat → Nat)

def turnedOf (child : Nat) : Nat :=
  turned (symmetryOf child) (memo (fun n => gainsOf (races n)) (numberOf child))

/-- A child's table in its parent's frame. The anchors beyond its own frame are those of far copies. -/
def placedGains (child : Nat) : Nat :=
  Nat.lor (Nat.shiftRight (Nat.shiftLeft (turnedOf races child) (shiftOf child)) origin)
    (Nat.land (memo upTo (orderOf (races (numberOf child))))
      (landsIn (without frame (moved frame (shiftOf child))) fun turn => some (hub turn)))

theorem placedGains_bit {races child sets turn k x y d} (small : turn < turnCount) (low : k ≤ mostCells)
    (hx : x < side) (hy : y < side) (same : shiftBy (shiftOf child) d = (↑x, ↑y))
    (gain : gainOf sets (turnedOf races child) (orderOf (races (numberOf child))) turn d k) :
    (placedGains races child).testBit (start turn k + position x y) := by
  refine lor_iff.2 ((Classical.em (InFrame d)).imp (fun inside => ?_) fun outside => ?_)
  · obtain ⟨u, hu, v, hv, rfl⟩ := inside.coordinates
    have := (shiftBy_iff hu hx).1 same
    rw [Nat.shiftRight_eq', Nat.testBit_shiftRight,
      show origin + _ = shiftOf child + (start turn k + position u v) by omega, shl_iff]
    exact (marks_iff hu hv).1 (gain.1 inside)
  rw [land_iff, memo_eq,
    landsIn_iff small low hx hy fun _ small _ same => Option.some.inj same ▸ hub_mem small]
  simp only [Option.some.injEq, exists_eq_left', landing_hub, cells_without, moved_iff]
  refine ⟨everywhere_bit small (Nat.lt_succ_of_le (gain.2.resolve_right (outside ·.1))) (frame_bit hx hy),
    (cells_iff hx hy).2 (frame_bit hx hy), fun ⟨_, e, inside, also⟩ => outside ?_⟩
  exact (IsPlacement.shift _ _).injective (also.trans same.symm) ▸ cells_inFrame inside

/-- The envelope of a child, with its guards. -/
def clearOf (entry race i : Nat) : Nat := Nat.land (setsOf entry)
  (Nat.lor (moved (orientedOf table (childOf entry i)) (shiftOf (childOf entry i))) (guardsOf race i))

/-- The cells of the envelope that none of the first `count` children avoids. -/
def unanswered (entry race count : Nat) : Nat :=
  Nat.rec (setsOf entry) (fun i rest => Nat.land (clearOf table entry race i) rest) count

/-- The gains that the card does not admit, on copies that it does not block. -/
def excess (entry race : Nat) : Nat :=
  without window (Nat.lor (gainsOf race) (meeting (Nat.land (setsOf entry) (ownedOf entry))))

/-- The copies that a reply may add to, if it goes to this child. -/
def hitOf (entry race i : Nat) : Nat :=
  Nat.rec window (fun _ _ => meeting (without (unanswered table entry race i) (clearOf table entry race i))) i

def checkGains (entry race i : Nat) : Bool :=
  let live := Nat.land (placedGains races (childOf entry i)) (atMost (clearOf table entry race i) mostCells)
  both (Nat.ble mostCells (orderOf race) ||
      Nat.ble (Nat.add (orderOf (races (numberOf (childOf entry i)))) (Nat.sub 1 i)) (orderOf race))
    (apart (excess entry race) (Nat.lor live (Nat.shiftLeft (Nat.land live (hitOf table entry race i)) gap)))

theorem checkGains_sound {table races number entry race i reply}
    (earlier : ∀ i < number, Proved (table i) ∧ Raced (table i) (races i))
    (roomy : within (framed (setsOf entry)) inner) (weak : checkChild table number entry (childOf entry i))
    (checked : checkGains table races entry race i) (avoids : ¬cells (clearOf table entry race i) reply)
    (first : i ≠ 0 → cells (setsOf entry) reply ∧ cells (unanswered table entry race i) reply) :
    (cardOf (setsOf entry) (heightOf entry)).Answers (gainOf (setsOf entry) (gainsOf race) (orderOf race))
      (pivotCell entry) reply := by
  have follows := checkChild_sound (fun i h => (earlier i h).1) weak
  have raced := orient_races (symmetryOf (childOf entry i))
    (earlier _ (Nat.le_of_ble_eq_true (both_iff.1 weak).1)).2
  rw [← memo_eq fun n => gainsOf (races n)] at raced
  have clear c (h : (placedOf table (childOf entry i)).envelope c) : cells (clearOf table entry race i) c :=
    have inside := follows.envelope c h
    cells_land.2 ⟨inside, cells_lor.2 (.inl (moved_iff.2 ⟨cells_inFrame inside, h⟩))⟩
  refine ⟨{ placedOf table (childOf entry i) with envelope := cells (clearOf table entry race i) },
    fun turn anchor k => ∃ d, shiftBy (shiftOf (childOf entry i)) d = anchor ∧
      gainOf (orientedOf table (childOf entry i))
      (turnedOf races (childOf entry i)) (orderOf (races (numberOf (childOf entry i)))) turn d k,
    raced.place (move := shiftBy _) (after := id) (.shift _ _)
      (.tried 0 (by decide) (by decide +kernel)) (Nat.le_refl _)
      (fun c h => ⟨c, h, rfl⟩) (fun c h => clear _ ⟨c, h, rfl⟩) fun _ _ d _ _ h => ⟨d, rfl, h⟩,
    ⟨follows.valid.place (move := id) ⟨_, .head _, 0, 0, by simp⟩ (fun _ => id) clear (Nat.le_refl _),
      follows.height, follows.requirement, fun c h => (cells_land.1 h).1⟩, avoids, ?_⟩
  intro turn small anchor k low ⟨d, same, gain⟩
  have size := size_le small
  replace low := Nat.le_trans low size
  obtain ⟨order, checked⟩ := both_iff.1 checked
  simp only [Bool.or_eq_true, Nat.ble_eq, Nat.add_eq, Nat.sub_eq] at order
  refine Classical.or_iff_not_imp_left.2 fun unblocked => (Nat.lt_or_ge ..).imp_right fun few => ?_
  have near c (member : c ∈ shapeOf turn) (h : cells (setsOf entry) (landing turn anchor c)) :
      InFrame anchor ∧ ∃ c ∈ shapeOf turn, cells (setsOf entry) (landing turn anchor c) :=
    ⟨inner_anchor member small (cells_within roomy h), c, member, h⟩
  have far := gain.2.imp_right fun ⟨_, c, member, h⟩ =>
    near c member (follows.envelope _ ⟨_, h, by simp only [← same, shiftBy, landing, Int.add_right_comm]⟩)
  suffices marks : InFrame anchor → Marks (gainsOf race) turn k anchor ∧
      ∀ c ∈ shapeOf turn, landing turn anchor c = reply → k < (shapeOf turn).length →
        Marks (gainsOf race) turn (k + 1) anchor by
    refine ⟨⟨(marks · |>.1), far.imp_left (by omega)⟩,
      fun c member hit short => ⟨(marks · |>.2 c member hit short), ?_⟩⟩
    by_cases later : i = 0
    · exact far.imp_left (by omega)
    · exact .inr (near c (member : c ∈ shapeOf turn) (hit ▸ (first later).1))
  intro inside
  obtain ⟨x, hx, y, hy, rfl⟩ := inside.coordinates
  have all {j} (low : j ≤ mostCells) : window.testBit (start turn j + position x y) :=
    everywhere_bit small (Nat.lt_succ_of_le low) (frame_bit hx hy)
  have marked {j} (low : j ≤ mostCells) (bit) : Marks (gainsOf race) turn j (x, y) :=
    Classical.byContradiction fun unmarked => apart_sound checked _ ⟨without_iff.2 ⟨all low, fun h =>
      (lor_iff.1 h).elim (unmarked ∘ (marks_iff hx hy).2)
        fun h => unblocked <| ((meeting_iff small low hx hy).1 h).imp
        fun _ => .imp_right fun h => (cells_land.1 h).imp_right cells_ownedOf⟩, lor_iff.2 bit⟩
  have live := land_iff.2 ⟨placedGains_bit small low hx hy same gain,
    atMost_bit small low hx hy ((List.take_of_length_le size).symm ▸ few)⟩
  refine ⟨marked low (.inl live), fun c member hit short => marked (j := k + 1) (by omega) (.inr ?_)⟩
  rw [start_succ, shl_iff, land_iff]
  refine ⟨live, ?_⟩
  cases i with
  | zero => exact all low
  | succ i =>
    exact (meeting_iff small low hx hy).2 ⟨c, member, hit ▸ cells_without.2 ⟨(first nofun).2, avoids⟩⟩

def checkRace (number entry race : Nat) : Bool := both (checkEntry table number entry) <|
  Bool.rec (both (Nat.beq (heightOf entry) 1) (within (upTo 0) (gainsOf race)))
    (both (within (framed (setsOf entry)) inner) <|
      both (within (framed (unanswered table entry race (countOf entry))) (ownedOf entry))
        (allBelow (countOf entry) (checkGains table races entry race)))
    (Nat.ble 1 (countOf entry))

theorem checkRace_sound {table races number entry race}
    (earlier : ∀ i < number, Proved (table i) ∧ Raced (table i) (races i))
    (checked : checkRace table races number entry race) : Proved entry ∧ Raced entry race := by
  obtain ⟨weak, checked⟩ := both_iff.1 checked
  have valid := checkEntry_sound (fun i h => (earlier i h).1) weak
  have children := (both_iff.1 weak).2
  refine ⟨valid, ?_⟩
  cases kind : Nat.ble 1 (countOf entry) <;> rw [kind] at checked children
  · obtain ⟨height, zero⟩ := both_iff.1 checked
    refine Card.Valid.races valid (Nat.eq_of_beq_eq_true height) fun turn small anchor =>
      ⟨fun inside => ?_, .inl (Nat.zero_le _)⟩
    obtain ⟨x, hx, y, hy, rfl⟩ := inside.coordinates
    exact (marks_iff hx hy).2 (within_iff.1 zero _ (everywhere_bit small Nat.one_pos (frame_bit hx hy)))
  obtain ⟨roomy, closed, gains⟩ := (both_iff.1 checked).imp_right both_iff.1
  have answer {reply} i listed := checkGains_sound (reply := reply) earlier roomy
    (allBelow_iff.1 (both_iff.1 children).1 i listed) (allBelow_iff.1 gains i listed)
  have outside {c} (far : ¬cells (setsOf entry) c) :=
    answer 0 (Nat.le_of_ble_eq_true kind) (fun h => far (cells_land.1 h).1) (absurd rfl)
  refine Card.race (pivot_inside weak)
    (outside (c := (-1, 0)) fun h => absurd (cells_inFrame h).1 (by decide))
    fun c free => Classical.byContradiction fun unmet => ?_
  have inside := Classical.byContradiction (unmet ∘ outside)
  suffices ∀ i ≤ countOf entry, cells (unanswered table entry race i) c from
    free (cells_ownedOf (cells_within closed (this _ (Nat.le_refl _))))
  intro i listed
  induction i with
  | zero => exact inside
  | succ i ih =>
    replace ih := ih (by omega)
    exact cells_land.2 ⟨Classical.byContradiction
      fun h => unmet (answer i listed h fun _ => ⟨inside, ih⟩), ih⟩

def RacedBelow (count : Nat) : Prop := ∀ i < count, Proved (table i) ∧ Raced (table i) (races i)

def checkRaces (start count : Nat) : Bool := allBelow count fun i =>
  checkRace table races (Nat.add start i) (table (Nat.add start i)) (races (Nat.add start i))

end

theorem RacedBelow.run {table races start} (earlier : RacedBelow table races start) (count)
    (checked : checkRaces table races start count) : RacedBelow table races (start + count) := by
  induction count with
  | zero => exact earlier
  | succ n ih =>
    obtain ⟨last, others⟩ := both_iff.1 checked
    exact Nat.forall_lt_succ_right.2 ⟨ih others, checkRace_sound (ih others) last⟩
