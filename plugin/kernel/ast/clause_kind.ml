type t =
  | Requires
  | Assumes
  | Ensures
  | Exits
  | Assigns
  | Terminates
  | Decreases
  | Complete_behaviors
  | Disjoint_behaviors
  | Behavior
  | From
  | Allocation
  | Assert
  | Check
  | Admit
  | Invariant
  | Loop_invariant
  | Loop_assigns
  | Loop_variant
  | Lemma
  | Check_lemma
  | Axiom
  | Extension
  | Annotation
  | Call_requires
  | Guard
  | Calls
  | Exit_call
  | No_exit
  | Terminates_waiver
  | Property
  | Relation
  | Relation_premise
  | Smoke_precondition
  | Smoke_code
  | Smoke_call
  | Returns
  | Premise
  | Few_results
  | Unknown_call
  | Unique_result
  | Other

let names =
  [
    (Requires, "requires");
    (Assumes, "assumes");
    (Ensures, "ensures");
    (Exits, "exits");
    (Assigns, "assigns");
    (Terminates, "terminates");
    (Decreases, "decreases");
    (Complete_behaviors, "complete_behaviors");
    (Disjoint_behaviors, "disjoint_behaviors");
    (Behavior, "behavior");
    (From, "from");
    (Allocation, "allocation");
    (Assert, "assert");
    (Check, "check");
    (Admit, "admit");
    (Invariant, "invariant");
    (Loop_invariant, "loop_invariant");
    (Loop_assigns, "loop_assigns");
    (Loop_variant, "loop_variant");
    (Lemma, "lemma");
    (Check_lemma, "check_lemma");
    (Axiom, "axiom");
    (Extension, "extension");
    (Annotation, "annotation");
    (Call_requires, "call_requires");
    (Guard, "guard");
    (Calls, "calls");
    (Exit_call, "exit_call");
    (No_exit, "no_exit");
    (Terminates_waiver, "terminates_waiver");
    (Property, "property");
    (Relation, "relation");
    (Relation_premise, "relation_premise");
    (Smoke_precondition, "smoke_precondition");
    (Smoke_code, "smoke_code");
    (Smoke_call, "smoke_call");
    (Returns, "returns");
    (Premise, "premise");
    (Few_results, "few_results");
    (Unknown_call, "unknown_call");
    (Unique_result, "unique_result");
    (Other, "other");
  ]

let name kind = List.assq kind names

let of_name wanted =
  Option.value (List.find_map (fun (kind, name) -> if name = wanted then Some kind else None) names) ~default:Other

let keyword kind = String.map (function '_' -> ' ' | c -> c) (name kind)
