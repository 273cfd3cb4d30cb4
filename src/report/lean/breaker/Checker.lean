/-! ## The checker of defences

An entry of the table is one number. Its hexadecimal digits, from the right: the moves that it stops
(4); the counts of its answers, dead cells, pairs and summands (3 each); the zone (a bit for each cell,
rounded up); the copies (2 for each cell and shape); each answer and then each summand (10); each dead cell
(3); and each pair (6: two cells, plus one). An answer is a reply (3: a cell plus one, or 0 for a pass), a
symmetry (1) and the number of a node (6), and a summand is written as a pass. The dead cells are those
that no answer avoids.

With threats there follow a kind (1), a copy (4), and three sets of cells: Breaker's stones, the reserved
cells, and the zone before the sums and pairs. A threat is an answer that leads to an entry of kind 2, which
says only that the stones hold that copy. A node with such an answer is of kind 1. -/

namespace Breaker

/-- In a defence for ever, a node stops any number of moves, whatever it declares. -/
@[irreducible] def endless : Bool := true

def zoneBits : Nat := (area + 3) / 4 * 4

def movesOf (entry : Nat) : Nat := Nat.land entry 0xffff
def answerCount (entry : Nat) : Nat := Nat.land (Nat.shiftRight entry 16) 0xfff
def deadCount (entry : Nat) : Nat := Nat.land (Nat.shiftRight entry 28) 0xfff
def pairCount (entry : Nat) : Nat := Nat.land (Nat.shiftRight entry 40) 0xfff
def summandCount (entry : Nat) : Nat := Nat.land (Nat.shiftRight entry 52) 0xfff
def zoneOf (entry : Nat) : Nat := Nat.land (Nat.shiftRight entry 64) (2 ^ area - 1)
def liveOf (entry : Nat) : Nat := Nat.land (Nat.shiftRight entry (64 + zoneBits)) (2 ^ layer - 1)
def answerOf (entry i : Nat) : Nat := Nat.shiftRight entry (Nat.add (64 + zoneBits + layer) (Nat.mul 40 i))
def summandOf (entry i : Nat) : Nat := answerOf entry (Nat.add (answerCount entry) i)
def deadOf (entry i : Nat) : Nat := Nat.shiftRight (summandOf entry (summandCount entry)) (Nat.mul 12 i)
def turnOf (answer : Nat) : Nat := Nat.land (Nat.shiftRight answer 12) 0xf
def nodeOf (answer : Nat) : Nat := Nat.land (Nat.shiftRight answer 16) 0xffffff

def needsOf (entry : Nat) : Nat :=
  Nat.shiftRight (deadOf entry (deadCount entry)) (Nat.mul 24 (pairCount entry))
def isKind (kind entry : Nat) : Bool := both racing (Nat.beq (Nat.land (needsOf entry) 0xf) kind)
def stonesOf (entry : Nat) : Nat := Nat.land (Nat.shiftRight (needsOf entry) 20) (2 ^ area - 1)
def widerOf (entry : Nat) : Nat := Nat.shiftRight (needsOf entry) (20 + 2 * zoneBits)
def reservedOf (entry : Nat) : Nat :=
  Nat.land (Nat.shiftRight (needsOf entry) (20 + zoneBits)) (widerOf entry)

abbrev builtOf (entry : Nat) : Game Nat := built (stonesOf entry) (reservedOf entry)

def Proved (entry : Nat) : Prop :=
  ∀ n, endless ∨ n ≤ movesOf entry → Holds n (game (liveOf entry) (zoneOf entry)) (builtOf entry)

def Known (entry : Nat) : Prop := if isKind 2 entry then Won (builtOf entry) fun _ => False else Proved entry

/-! ### Branches -/

def everyBelow (count : Nat) (set : Nat → Nat) : Nat :=
  Nat.rec (set 0) (fun i rest => Nat.land (set i) rest) count

theorem everyBelow_iff {count set i} (some : 0 < count) :
    (everyBelow count set).testBit i ↔ ∀ j < count, (set j).testBit i := by
  suffices (everyBelow count set).testBit i ↔ (set 0).testBit i ∧ ∀ j < count, (set j).testBit i by grind
  clear some
  induction count with
  | zero => exact ⟨(⟨·, nofun⟩), (·.1)⟩
  | succ n ih => rw [Nat.forall_lt_succ_right, ← and_assoc, ← ih, and_comm]; exact land_iff

def ofReply (answer : Nat) (set : Nat → Nat) : Nat :=
  Nat.rec 0 (fun c _ => set (Nat.mod c area)) (Nat.land answer 0xfff)

section
variable (mirrors : Mirrors) (table : Nat → Nat)

def answerLive (answer : Nat) : Nat :=
  Nat.lor (mirrors.orient Mirror.live (turnOf answer) (liveOf (table (nodeOf answer))))
    (ofReply answer through)

def answerZone (answer : Nat) : Nat :=
  Nat.lor (mirrors.cells (turnOf answer) (zoneOf (table (nodeOf answer))))
    (ofReply answer (Nat.pow 2))

/-- The node needs all that the child does, but for a stone that the reply puts on a reserved cell. -/
def checkNeeds (entry answer : Nat) : Bool :=
  both (within (mirrors.cells (turnOf answer) (stonesOf (table (nodeOf answer))))
    (Nat.lor (stonesOf entry) (Nat.land (reservedOf entry) (ofReply answer (Nat.pow 2))))) <|
  both (within (mirrors.cells (turnOf answer) (reservedOf (table (nodeOf answer))))
    (Nat.land (reservedOf entry) (answerZone mirrors table answer))) <|
  Bool.rec true (both (isKind 1 entry) (Nat.beq (turnOf answer) 0)) (isKind 2 (table (nodeOf answer)))

/-- An answer serves for any claim that takes none of its cells from a live copy, or from a threat. -/
theorem answer_sound {mirrors : Mirrors} {table entry answer n live zone claim} (sound : mirrors.Sound)
    (child : Known (table (nodeOf answer))) (few : endless ∨ n ≤ movesOf (table (nodeOf answer)))
    (needs : racing → checkNeeds mirrors table entry answer ∧
      ¬((reservedOf entry).testBit claim ∧ (answerZone mirrors table answer).testBit claim))
    (slow : isKind 1 entry → ¬Won (game live zone) (· = claim))
    (fewer : ∀ i, live.testBit i → (answerLive mirrors table answer).testBit i)
    (more : ∀ c, (answerZone mirrors table answer).testBit c → zone.testBit c)
    (avoids : ∀ i, live.testBit i → claim < area → (through claim).testBit i →
      ¬(answerZone mirrors table answer).testBit claim) :
    ∃ reply, ¬Won (game live zone) (· = claim) ∧ Won (builtOf entry) (fun x => x ≠ claim ∧ x = reply) ∨
      Holds n (after (game live zone) claim reply) (gained (builtOf entry) claim reply) := by
  obtain ⟨reply, only, played⟩ : ∃ reply, (∀ c, (ofReply answer (Nat.pow 2)).testBit c → c = reply) ∧
      (reply = claim ∧ ofReply answer through = 0 ∨
        reply < area ∧ (ofReply answer (Nat.pow 2)).testBit reply ∧
          ofReply answer through = through reply) := by
    unfold ofReply
    cases Nat.land answer 0xfff with
    | zero => exact ⟨claim, fun c bit => (nomatch (Nat.zero_testBit c).symm.trans bit), .inl ⟨rfl, rfl⟩⟩
    | succ c => exact ⟨_, fun _ h => (pow_iff.1 h).symm, .inr ⟨Nat.mod_lt _ area_pos, pow_iff.2 rfl, rfl⟩⟩
  simp only [checkNeeds, both_iff, within_iff, answerLive, answerZone, lor_iff, land_iff]
    at needs fewer more avoids
  have builds {Y} (won : Won (built (mirrors.cells (turnOf answer) (stonesOf (table (nodeOf answer))))
      (mirrors.cells (turnOf answer) (reservedOf (table (nodeOf answer))))) Y) :
      Won (builtOf entry) fun x => x ≠ claim ∧ (Y x ∨ x = reply) := won.built fun strong c => by
    have ⟨⟨stones, reserved, _⟩, spared⟩ := needs strong
    clear fewer more avoids needs played
    grind
  unfold Known at child
  split at child
  · rename_i threat
    have := (needs (both_iff.1 threat).1).1.2.2
    rw [threat] at this
    obtain ⟨kind, upright⟩ := both_iff.1 this
    rw [Nat.eq_of_beq_eq_true upright] at builds
    exact ⟨reply, .inl ⟨slow kind, (builds child).mono (by simp)⟩⟩
  refine ⟨reply, .inr <| (Mirrors.orient_sound sound (turnOf answer) (child n few)).mono
    (fun _ ⟨_, ⟨i, bit, owned⟩, left⟩ => ?_) fun _ won => .self (builds won)⟩
  clear needs builds child only
  refine .self ⟨i, ?_, ?_⟩
  · have := owned reply
    grind
  · grind

def branchZone (entry : Nat) : Nat :=
  Nat.lor (widerOf entry) (anyBelow (answerCount entry) fun i => answerZone mirrors table (answerOf entry i))

/-- Maker claims before Breaker carries out a threat, and must not finish with that claim. -/
def branchLive (entry : Nat) : Nat :=
  let live := without (everyBelow (answerCount entry) fun i => answerLive mirrors table (answerOf entry i))
    (anyBelow (deadCount entry) fun i => through (cellAt (deadOf entry i)))
  Bool.rec live (Nat.land live (large (branchZone mirrors table entry) 1 % 2 ^ layer)) (isKind 1 entry)

def checkBranch (number entry : Nat) : Bool :=
  let dead := everyBelow (answerCount entry) fun i => answerZone mirrors table (answerOf entry i)
  both (allBelow (answerCount entry) fun i =>
      both (Nat.ble (Nat.succ (nodeOf (answerOf entry i))) number)
        (Nat.ble (movesOf entry) (Nat.succ (movesOf (table (nodeOf (answerOf entry i))))))) <|
  both (within dead (anyBelow (deadCount entry) fun i => Nat.pow 2 (cellAt (deadOf entry i)))) <|
  Bool.rec true (both (apart (reservedOf entry) dead)
    (allBelow (answerCount entry) fun i => checkNeeds mirrors table entry (answerOf entry i))) racing

theorem checkBranch_sound {mirrors : Mirrors} {table number entry n} (sound : mirrors.Sound)
    (earlier : ∀ i < number, Known (table i)) (some : 0 < answerCount entry)
    (checked : checkBranch mirrors table number entry) (few : endless ∨ n ≤ movesOf entry) :
    Holds n (game (branchLive mirrors table entry) (branchZone mirrors table entry)) (builtOf entry) := by
  simp only [checkBranch, both_iff, allBelow_iff, Nat.ble_eq, within_iff, everyBelow_iff some,
    anyBelow_iff, pow_iff] at checked
  obtain ⟨children, listed, needs⟩ := checked
  replace needs (strong : racing = true) := both_iff.1 (by rwa [strong] at needs)
  refine Holds.fewer (n := n - 1 + 1) (fun claim => ?_) (by omega)
  have live {i} (bit : (branchLive mirrors table entry).testBit i) :
      ((∀ j < answerCount entry, (answerLive mirrors table (answerOf entry j)).testBit i) ∧
        ¬∃ j < deadCount entry, (through (cellAt (deadOf entry j))).testBit i) ∧
      (isKind 1 entry → (large (branchZone mirrors table entry) 1 % 2 ^ layer).testBit i) := by
    revert bit
    unfold branchLive
    cases isKind 1 entry <;>
      simp +contextual only [land_iff, without_iff, everyBelow_iff some, anyBelow_iff] <;> simp
  have serves j (listed : j < answerCount entry) (spared : racing → _) :=
    answer_sound (n := n - 1) (claim := claim) (entry := entry) (live := branchLive mirrors table entry)
      (zone := branchZone mirrors table entry) sound (earlier _ (children j listed).1)
      (few.imp_right fun _ => by have := (children j listed).2; omega)
      (fun strong => ⟨allBelow_iff.1 (needs strong).2 j listed, spared strong⟩)
      (fun kind ⟨_, ⟨i, bit, owned⟩, one⟩ =>
        have ⟨c, h, other⟩ := large_sound ((live bit).2 kind) [claim] (by simp)
        other (List.mem_singleton.2 (one c (owned c h.1 h.2.1 h.2.2))))
      (fun i bit => (live bit).1.1 j listed) fun c bit => lor_iff.2 (.inr (anyBelow_iff.2 ⟨j, listed, bit⟩))
  by_cases dead : ∀ j < answerCount entry, (answerZone mirrors table (answerOf entry j)).testBit claim
  · obtain ⟨j, listed, same⟩ := listed _ dead
    exact serves 0 some (fun strong h => apart_sound (needs strong).1 _ ⟨h.1, (everyBelow_iff some).2 dead⟩)
      fun i bit _ holds _ => (live bit).1.2 ⟨j, listed, same ▸ holds⟩
  · obtain ⟨j, listed, avoids⟩ := Classical.not_forall.1 dead |>.imp fun _ => Classical.not_imp.1
    exact serves j listed (fun _ h => avoids h.2) fun _ _ _ _ => avoids

/-! ### Entries -/

/-- The entry declares no more than the rules give, counting included. -/
def checkDeclared (entry live zone : Nat) : Bool :=
  both (within zone (zoneOf entry))
    (Bool.rec (both (!endless) (within (liveOf entry)
      (Nat.lor live (large (zoneOf entry) (movesOf entry) % 2 ^ layer)))) true (within (liveOf entry) live))

/-- Adds the pairs one by one, and then compares with the declaration. The inner recursor turns a
pair into a literal, so that the kernel remembers its sets from one entry to the next. -/
def checkPairs (entry count : Nat) : (digits live zone : Nat) → Bool :=
  Nat.rec (fun _ => checkDeclared entry) (fun _ rest digits live zone =>
    Nat.rec false (fun pair _ => Bool.rec false
      (rest (Nat.shiftRight digits 24) (Nat.lor live (pairLive pair)) (Nat.lor zone (pairZone pair)))
      (Nat.beq (Nat.land zone (pairZone pair)) 0)) (Nat.land digits 0xffffff)) count

theorem checkPairs_sound {entry count digits live zone n} (checked : checkPairs entry count digits live zone)
    (few : endless ∨ n ≤ movesOf entry) (stops : Holds n (game live zone) (builtOf entry))
    (needs : ∀ c, (reservedOf entry).testBit c → zone.testBit c) :
    Holds n (game (liveOf entry) (zoneOf entry)) (builtOf entry) := by
  induction count generalizing digits live zone with
  | succ count ih =>
    unfold checkPairs at checked ih
    dsimp only at checked
    generalize Nat.land digits 0xffffff = pair at checked
    cases pair with
    | zero => cases checked
    | succ pair =>
      exact ih (both_iff.1 checked).2 (sum_sound stops (pair_sound _) needs (both_iff.1 checked).1)
        (lor_iff.2 <| .inl <| needs · ·)
  | zero =>
    obtain ⟨more, checked⟩ := both_iff.1 checked
    refine stops.embed id (fun _ _ => id) (fun Y ⟨i, bit, owned⟩ => ?_) fun _ => id
    have kept (bit : live.testBit i) : Won (game live zone) Y :=
      .self ⟨i, bit, fun c inside member => owned c inside (within_iff.1 more c member)⟩
    cases plain : within (liveOf entry) live <;> rw [plain] at checked
    case true => exact .inr (kept (within_iff.1 plain i bit))
    obtain ⟨bounded, counted⟩ := both_iff.1 checked
    refine (lor_iff.1 (within_iff.1 counted i bit)).symm.imp (fun bit others short => ?_) kept
    exact (large_sound bit).mono (fun c h => owned c h.1 h.2.1 h.2.2) others (by grind)

/-- The summand is an earlier node that stops as many moves, and that rests on no threat. -/
def checkSummand (number entry summand : Nat) : Bool :=
  let child := table (nodeOf summand)
  both (Nat.ble (Nat.succ (nodeOf summand)) number) <| both (Nat.ble (movesOf entry) (movesOf child)) <|
  Bool.rec true (!isKind 2 child ∧ mirrors.cells (turnOf summand) (stonesOf child) = 0 ∧
    mirrors.cells (turnOf summand) (reservedOf child) = 0) racing

def summandLive (summand : Nat) : Nat :=
  mirrors.orient Mirror.live (turnOf summand) (liveOf (table (nodeOf summand)))

def summandZone (summand : Nat) : Nat := mirrors.cells (turnOf summand) (zoneOf (table (nodeOf summand)))

theorem checkSummand_sound {mirrors : Mirrors} {table number entry summand n} (sound : mirrors.Sound)
    (earlier : ∀ i < number, Known (table i)) (checked : checkSummand mirrors table number entry summand)
    (few : endless ∨ n ≤ movesOf entry) :
    Stops n (game (summandLive mirrors table summand) (summandZone mirrors table summand)) := by
  simp only [checkSummand, both_iff, Nat.ble_eq] at checked
  obtain ⟨before, longer, blocks⟩ := checked
  replace blocks (strong : racing = true) := of_decide_eq_true (by rwa [strong] at blocks)
  have child := earlier _ before
  rw [Known, if_neg fun kind => by simpa [kind] using (blocks (both_iff.1 kind).1).1] at child
  refine (Mirrors.orient_sound sound _ (child n (few.imp_right (by omega)))).stops
    fun _ ⟨strong, _, listed, _, _, copy⟩ => ?_
  obtain ⟨d, member⟩ := shapes_inhabited listed
  simpa [(blocks strong).2] using copy d member

/-- Adds the summands one by one, and then the pairs. -/
def checkSums (number entry count : Nat) : (live zone : Nat) → Bool :=
  Nat.rec (checkPairs entry (pairCount entry) (deadOf entry (deadCount entry))) (fun i rest live zone =>
    let summand := summandOf entry i
    both (checkSummand mirrors table number entry summand) <|
    both (apart zone (summandZone mirrors table summand)) <|
    rest (Nat.lor live (summandLive mirrors table summand))
      (Nat.lor zone (summandZone mirrors table summand))) count

theorem checkSums_sound {mirrors : Mirrors} {table number entry count live zone n} (sound : mirrors.Sound)
    (earlier : ∀ i < number, Known (table i)) (checked : checkSums mirrors table number entry count live zone)
    (few : endless ∨ n ≤ movesOf entry) (stops : Holds n (game live zone) (builtOf entry))
    (needs : ∀ c, (reservedOf entry).testBit c → zone.testBit c) :
    Holds n (game (liveOf entry) (zoneOf entry)) (builtOf entry) := by
  induction count generalizing live zone with
  | zero => exact checkPairs_sound checked few stops needs
  | succ count ih =>
    obtain ⟨summand, free, rest⟩ := (both_iff.1 checked).imp_right both_iff.1
    exact ih rest (sum_sound stops (checkSummand_sound sound earlier summand few) needs free)
      (lor_iff.2 <| .inl <| needs · ·)

def checkCopy (entry : Nat) : Bool :=
  let copy := Nat.land (Nat.shiftRight (needsOf entry) 4) 0xffff
  ∀ d ∈ shapeOf (copy % turnCount),
    let cell := landing (copy % turnCount) (cellOf (0, 0) (copy / turnCount)) d
    indexOf (0, 0) cell < area ∧ cellOf (0, 0) (indexOf (0, 0) cell) = cell ∧
      (stonesOf entry).testBit (indexOf (0, 0) cell)

def checkEntry (number entry : Nat) : Bool :=
  let sums := checkSums mirrors table number entry (summandCount entry)
  Bool.rec (Bool.rec (sums 0 (widerOf entry))
    (both (checkBranch mirrors table number entry)
      (sums (branchLive mirrors table entry) (branchZone mirrors table entry)))
    (Nat.ble 1 (answerCount entry))) (checkCopy entry) (isKind 2 entry)

theorem checkEntry_sound {mirrors : Mirrors} {table number entry} (sound : mirrors.Sound)
    (earlier : ∀ i < number, Known (table i)) (checked : checkEntry mirrors table number entry) :
    Known entry := by
  unfold checkEntry at checked
  cases copy : isKind 2 entry <;> simp only [Known, copy, if_true, Bool.false_eq_true, if_false] at checked ⊢
  case true =>
    exact .self ⟨(both_iff.1 copy).1, _, shapeOf_mem (Nat.mod_lt _ turnCount_pos), _, landing_placement ..,
      fun d member => ⟨_, (of_decide_eq_true checked d member).imp_right (.imp_right .inl)⟩⟩
  intro n few
  cases kind : Nat.ble 1 (answerCount entry) <;> rw [kind] at checked
  · exact checkSums_sound sound earlier checked few
      (Stops.holds (.nothing fun _ ⟨_, bit, _⟩ => by simp at bit)) fun _ h => (land_iff.1 h).2
  obtain ⟨branch, sums⟩ := both_iff.1 checked
  exact checkSums_sound sound earlier sums few
    (checkBranch_sound sound earlier (Nat.le_of_ble_eq_true kind) branch few)
    fun _ h => lor_iff.2 (.inl (land_iff.1 h).2)

def checkNodes (start count : Nat) : Bool :=
  allBelow count fun i => checkEntry mirrors table (Nat.add start i) (table (Nat.add start i))

structure ProvedBelow (count : Nat) : Prop where
  sound : mirrors.Sound
  nodes : ∀ i < count, Known (table i)

end

theorem ProvedBelow.last {mirrors table last} (proved : ProvedBelow mirrors table (last + 1))
    (node : ¬isKind 2 (table last)) : Proved (table last) := by
  simpa only [Known, if_neg node] using proved.nodes last (Nat.lt_succ_self _)

/-- The table is checked a run at a time, so that the kernel can free its memory in between. -/
theorem ProvedBelow.run {mirrors table start} (earlier : ProvedBelow mirrors table start) (count)
    (checked : checkNodes mirrors table start count) : ProvedBelow mirrors table (start + count) := by
  induction count with
  | zero => exact earlier
  | succ n ih =>
    obtain ⟨last, others⟩ := both_iff.1 checked
    have ⟨sound, nodes⟩ := ih others
    exact ⟨sound, Nat.forall_lt_succ_right.2 ⟨nodes, checkEntry_sound sound nodes last⟩⟩

end Breaker
