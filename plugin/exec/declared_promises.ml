open Cil_types

let sprintf = Printf.sprintf

let parameters =
  Basics.memoised Kernel_function.get_id @@ fun kf ->
  let all = Promises.parameters kf in
  if List.exists (fun (it : Promises.parameter) -> it.is_nonnull || it.lengths != []) all then all else []

let at_call run kf args =
  let check ({ formal; is_nonnull; lengths } : Promises.parameter) (value : Datum.t) =
    (* C11 6.7.6.3p7. *)
    let has_room pointer count =
      let size = Number.mul count (Number.of_int (Object_type.stride formal.vtype)) in
      Access.stretch run ~writing:false pointer ~size;
      Run_state.check run
        (Access.is_valid (Run_state.store run) ~writing:false pointer ~size)
        ~alarm:Static_bound
        (fun () ->
           sprintf "%s is given fewer than the %s elements of its `%s`" (Funcs.name kf)
             (Z.to_string (Number.low count)) formal.vorig_name);
      Access.check_bounds run ~text:(lazy (sprintf "the array `%s`" formal.vorig_name)) pointer ~size
    in
    let check_length pointer : Promises.length -> unit = function
      | Constant n -> has_room pointer (Number.of_int n)
      | Parameter v ->
        has_room pointer (Datum.to_scalar (List.assq v (List.combine (Kernel_function.get_formals kf) args))).number
      | Other -> Run_state.note_gap run "a static length"
    in
    match value with
    | Scalar pointer ->
      if is_nonnull then
        Run_state.check run
          (Number.not_ (Datum.is_null pointer))
          ~alarm:Attribute
          (fun () -> sprintf "%s is given a null `%s`, which is declared nonnull" (Funcs.name kf) formal.vorig_name);
      List.iter (check_length pointer) lengths
    | Aggregate _ -> ()
  in
  if List.compare_lengths (parameters kf) args = 0 then List.iter2 check (parameters kf) args

type promises = { never_returns : bool; returns_nonnull : bool; is_const : bool; is_pure : bool }

let promises =
  Basics.memoised Kernel_function.get_id @@ fun kf ->
  let is_const = Promises.is_const kf in
  let never_returns = Funcs.is_declared_noreturn kf and returns_nonnull = Promises.has kf "returns_nonnull" in
  { never_returns; returns_nonnull; is_const; is_pure = is_const || Promises.has kf "pure" }

(* A const function gives one result for one list of arguments. The last call's are kept in the run's memory. *)
let check_repeats run kf ~args result ~broken =
  let scalars = List.map Datum.to_scalar (result :: args) in
  let cells = List.mapi (fun rank _ -> Libc_state.cell run (sprintf "%s's value %d" (Funcs.name kf) rank)) scalars in
  let was_called = Libc_state.cell run (Funcs.name kf ^ " was called") in
  let same = List.map2 (fun cell -> Operations.are_equal (Libc_state.get run cell)) cells scalars in
  broken
    (Number.all (Number.nonzero (Libc_state.get run was_called).number :: Number.not_ (List.hd same) :: List.tl same))
    "is declared const, and gives another result for the same arguments";
  List.iter2 (Libc_state.set run) (was_called :: cells) (Datum.of_int 1 :: scalars)

let at_return (run : Run_state.t) ({ kf; start = { before; args; _ }; _ } : Run_state.frame) result =
  let { never_returns; returns_nonnull; is_const; is_pure } = promises kf in
  let broken where what =
    Run_state.check run (Number.not_ where) ~alarm:Attribute (fun () -> Funcs.name kf ^ " " ^ what)
  and is_scalar : Datum.t -> bool = function Scalar _ -> true | Aggregate _ -> false in
  let changes (block, _, _, differs) =
    if not (Libc_state.is_hidden block) then
      broken differs (sprintf "is declared pure or const, and changes %s" (Access.describe_block block))
  in
  if never_returns then broken Number.one "returns, though it is declared not to";
  if is_pure then List.iter changes (Store.changes ~before (Run_state.store run));
  match result with
  | Some (Datum.Scalar value as result) ->
    if returns_nonnull then broken (Datum.is_null value) "returns a null pointer, though it is declared not to";
    if is_const && List.for_all is_scalar args then check_repeats run kf ~args result ~broken
  | _ -> ()
