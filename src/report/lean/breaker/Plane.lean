/-! ## The empty plane -/

namespace Breaker

/-- A position may be shifted. -/
theorem Stops.shift {n first reply} (stops : Stops n (threats plane [first] [reply])) (claim : Cell) :
    Stops n (threats plane [claim] [(reply.1 + claim.1 - first.1, reply.2 + claim.2 - first.2)]) :=
  stops.embed (fun c => (c.1 + claim.1 - first.1, c.2 + claim.2 - first.2)) (by grind)
    fun Y ⟨shape, listed, turn, member, dx, dy, copy⟩ => .inr <| .self
      ⟨shape, listed, turn, member, dx + first.1 - claim.1, dy + first.2 - claim.2, fun c part p same => by
        have := copy c part (p.1 + claim.1 - first.1, p.2 + claim.2 - first.2) (by grind)
        grind [plane]⟩

/-- All first claims are alike. -/
theorem Stops.opening {n first reply} (stops : Stops n (threats plane [first] [reply])) :
    Stops (n + 1) (threats plane [] []) := fun claim =>
  ⟨(reply.1 + claim.1 - first.1, reply.2 + claim.2 - first.2),
    (stops.shift claim).mono fun _ ⟨_, threat, left⟩ => .self (threats_mono threat (by grind))⟩

abbrev Near (reach : Int) (a b : Cell) : Prop :=
  a.1 - b.1 ≤ reach ∧ b.1 - a.1 ≤ reach ∧ a.2 - b.2 ≤ reach ∧ b.2 - a.2 ≤ reach

/-- Each copy has more than `n` cells, no two of them more than `reach` apart, and the box has thrice that
around `first`. -/
def checkReach (n : Nat) (reach w h : Int) (first : Cell) : Bool :=
  3 * reach ≤ first.1 ∧ first.1 + 3 * reach < w ∧ 3 * reach ≤ first.2 ∧ first.2 + 3 * reach < h ∧
    ∀ shape ∈ shapes, n < shape.length ∧
      ∀ turn ∈ symmetries, ∀ c ∈ shape, ∀ d ∈ shape, Near reach (turn c) (turn d)

/-- One move more. The last copies to matter go through the first claim or the second. If those are
near, the copies are all in the box. If they are far, there are two games that share no cell. -/
theorem Stops.second {n reach w h first reply} (short : Stops n (threats plane [first] [reply]))
    (box : Stops (n + 1) (threats (rectangle w h) [first] [reply]))
    (checked : checkReach n reach w h first) : Stops (n + 1) (threats plane [first] [reply]) := by
  obtain ⟨left, right, bottom, top, turns⟩ := of_decide_eq_true checked
  intro claim
  have around {answer Y} (threat : after (threats plane [first] [reply]) claim answer Y) :
      AtLeast (n + 1) Y ∨ ∃ stone, (stone = first ∨ stone = claim) ∧ threats plane [] []
        fun c => Near reach c stone ∧ (c = first ∨ c ≠ reply ∧ (c = claim ∨ Y c ∧ c ≠ answer)) := by
    obtain ⟨X, ⟨shape, listed, turn, member, dx, dy, copy⟩, owned⟩ := threat
    obtain ⟨size, close⟩ := turns shape listed
    let place (c : Cell) : Cell := ((turn c).1 + dx, (turn c).2 + dy)
    by_cases touches : ∃ d ∈ shape, place d = first ∨ place d = claim
    · obtain ⟨d, part, stone⟩ := touches
      refine .inr ⟨_, stone, shape, listed, turn, member, dx, dy,
        fun c hc p same => .inr ⟨⟨?_, ?_⟩, trivial, nofun⟩⟩
      · have := close turn member c hc d part
        simp only [Near, same, place] at this ⊢
        omega
      · exact (copy c hc p same).imp List.mem_singleton.1 fun h => ⟨by simpa using h.2.2, owned p h.1⟩
    · have many : AtLeast (n + 1) (· ∈ shape.map place) := fun others few =>
        AtLeast.of_list (placed_differ ⟨turn, member, dx, dy, fun _ => rfl⟩ listed) others
          (by rw [List.length_map]; omega)
      refine .inl (many.mono fun p member => ?_)
      obtain ⟨c, part, same⟩ := List.mem_map.1 member
      have := copy c part p same.symm
      grind
  clear turns checked
  by_cases near : Near (2 * reach) claim first
  · obtain ⟨answer, stops⟩ := box claim
    exact ⟨answer, stops.embed id (fun _ _ => id) fun Y threat => (around threat).imp_right
      fun ⟨_, stone, threat⟩ => .self (.self (threats_mono threat (by grind [rectangle])))⟩
  refine ⟨(reply.1 + claim.1 - first.1, reply.2 + claim.2 - first.2),
    (Stops.sum (Near reach · first) short (short.shift claim)).embed id (fun _ _ => id)
      fun Y threat => (around threat).imp_right fun ⟨_, stone, threat⟩ => .self ?_⟩
  exact stone.imp (fun same => .self (threats_mono threat (by grind)))
    fun same => .self (threats_mono threat (by grind))

end Breaker
