type t = { all : Obligation.t list; witness : Witness.t }

let of_function (context : Obligation.context) =
  let kf = context.kf in
  let stable = Stable_values.of_function kf and witness = Witness.start kf in
  let members = Member_bounds.start context stable witness and escapes = Escapes.start context stable in
  let of_operation stmt : Operation.t -> Obligation.t list = function
    | Dereference pointer ->
      (Member_bounds.of_access members stmt pointer :: Object_types.of_access context stmt pointer)
      @ Restrict.of_access context stmt pointer
    | Load_pointer e -> Escapes.of_load escapes stmt e
    | Store (lval, value) ->
      Constant_writes.of_store context stmt lval
      @ Escapes.of_store escapes stmt lval value
      @ List.concat_map (Restrict.of_copy context stmt ~into:(Some lval)) (Option.to_list value)
    | Difference (whole, a, b) ->
      Pointer_comparisons.of_related context stmt Difference a b :: Member_bounds.of_difference members stmt whole a b
    | Ordering (a, b) -> [ Pointer_comparisons.of_related context stmt Comparison a b ]
    | Equality (a, b) -> Pointer_comparisons.of_equality context stmt (a, b)
    | Call call ->
      Member_bounds.of_call members stmt call @ Object_types.of_call context stmt call
      @ Constant_writes.of_call context stmt call
      @ Escapes.of_call escapes stmt
      @ Pointer_comparisons.of_call context stmt
      @ Restrict.of_call context stmt call
      @ List.concat_map (Restrict.of_copy context stmt ~into:None) call.args
      @ Promises.of_call context ~inside:(Member_bounds.of_access members stmt) stmt call
    | Return value ->
      Member_bounds.of_return members stmt value
      @ Escapes.of_return escapes stmt value @ Promises.of_return context stmt value
  in
  let of_stmt stmt =
    List.concat_map (of_operation stmt) (Operation.of_stmt stmt) @ Escapes.of_hidden_loads escapes stmt
  in
  let all =
    List.concat_map of_stmt (Funcs.statements kf)
    @ Sequencing.of_function context @ Frame_bounds.of_function context
    @ Pointer_comparisons.of_annotations context @ Constant_writes.of_annotations context
  in
  let key (it : Obligation.t) =
    (it.stmt.sid, it.kind, it.text, match it.evidence with Formula p -> Show.predicate p | _ -> "")
  in
  { all = Basics.unique_by key all; witness }

let install kf { all; witness } =
  let state (it : Obligation.t) =
    match it.evidence with Formula p -> ignore (Obligation.install kf it p) | Rule _ | Unstated | Refused _ -> ()
  in
  List.iter state all;
  Witness.install witness

(* One cause is reported once in a function. *)
let findings { all; _ } =
  let finding (it : Obligation.t) = match it.evidence with Refused finding -> Some finding | _ -> None in
  let cause (it : Finding.t) = (it.detail, if it.detail = None then Compat.line_of_loc it.loc else 0) in
  Basics.unique_by cause (List.filter_map finding all)
