open Cil_types

(* WP assumes one goal of a statement in proving the next, and Eva may take them in another order. So a statement's
   guards, or claims, are settled all together or not at all, and so are the postconditions. *)
type t =
  | Nothing
  | Found of { alarmed : int option list; doubted : int option list; claims : string list; guards : string list }

let computes_with_floats kf =
  let is_operation e =
    match e.enode with
    | BinOp (_, a, _, _) | CastE (_, a) -> Scalars.holds_float (Cil.typeOf e) || Scalars.holds_float (Cil.typeOf a)
    | _ -> false
  in
  List.exists is_operation (Walk.evaluated (Walk.body kf))

let doubtful_inputs kf =
  List.filter
    (fun v -> not (Finite_inputs.are_required kf v))
    (Kernel_function.get_formals kf @ (Uses.of_functions [ kf ]).variables)

let reads_doubtful_input kf =
  let read e = match e.enode with Lval (Var v, _) | AddrOf (Var v, _) | StartOf (Var v, _) -> Some v | _ -> None in
  let of_callee f = (Uses.of_contract f).variables in
  let used = List.filter_map read (Walk.evaluated (Walk.body kf)) @ List.concat_map of_callee (Calls.callees kf) in
  List.exists (fun v -> List.memq v used) (doubtful_inputs kf)

let is_covered kf =
  let is_plain v = not (Scalars.holds_pointer v.vtype) in
  let has_plain_interface f =
    List.for_all is_plain (Kernel_function.get_formals f)
    && not (Scalars.holds_pointer (Kernel_function.get_return_type f))
  in
  let is_followed stmt =
    match (stmt.skind, Calls.of_stmt stmt) with
    | Instr (Asm _), _ | _, Some { callee = Indirect _; _ } -> false
    | _ -> true
  in
  let is_absolute e =
    match e.enode with
    | CastE (typ, a) -> Scalars.holds_pointer typ <> Scalars.holds_pointer (Cil.typeOf a)
    | _ -> false
  in
  has_plain_interface kf
  && (not (reads_doubtful_input kf))
  && List.for_all is_plain (Uses.of_functions [ kf ]).variables
  && List.for_all is_followed (Funcs.statements kf)
  && (not (List.exists is_absolute (Walk.evaluated (Walk.body kf))))
  && List.for_all (fun f -> f != kf && Funcs.has_assigns f && has_plain_interface f) (Calls.callees kf)

(* Eva goes on as if each float that it read were finite. WP guards only what is computed, so nobody would check. *)
let has_assumed_a_finite_read () =
  let is_read : Alarms.alarm -> bool = function
    | Is_nan_or_infinite ({ enode = Lval _; _ }, _) | Is_nan ({ enode = Lval _; _ }, _) -> true
    | _ -> false
  in
  Alarms.fold (fun _ _ _ ~rank:_ alarm _ found -> found || is_read alarm) false

let analyse kf =
  let with_body = List.filter Kernel_function.is_definition (Calls.callees kf) in
  Dynamic.Parameter.String.set "-eva-use-spec" (String.concat "," (List.map Funcs.name with_body));
  Eva_meaning.restate ~entry:kf [ kf ];
  Guards.add kf;
  Eva_obligations.repair_code [ kf ];
  Eva_scope.hide_all_but (kf :: with_body);
  Eva_run.compute { Plan.untuned with slevel = Some 32 } ~entry:kf ~library:true;
  let unsettled, settled = Eva_run.claims kf in
  let stmts = List.map (fun (property : Eva_run.property) -> property.clause.stmt_id) in
  let is_claim (property : Eva_run.property) =
    List.mem property.clause.kind [ Ensures; Assert; Check; Loop_invariant; Call_requires ]
  in
  let marker (property : Eva_run.property) = property.clause.marker in
  if (not (Eva_run.entered kf)) || List.length (Eva_run.misrounded kf) > 0 || has_assumed_a_finite_read () then
    Nothing
  else
    Found
      {
        alarmed = stmts (Eva_run.report ~library:true).alarms;
        guards = List.map marker (Eva_run.valid_guards ());
        doubted = stmts (List.filter is_claim unsettled);
        claims = (if List.length (doubtful_inputs kf) > 0 then [] else List.map marker (List.filter is_claim settled));
      }

let ask kf =
  if Funcs.is_generated kf || not (computes_with_floats kf && is_covered kf) then Nothing
  else Result.value (Worker.compute (fun () -> analyse kf)) ~default:Nothing

let settles found ~owner (clause : Clause.t) =
  match found with
  | Nothing -> false
  | Found { alarmed; doubted; claims; guards } -> (
      let stmt = Option.bind clause.stmt Stmts.id in
      (not (List.mem stmt doubted || List.mem stmt alarmed))
      &&
      match (clause.kind, clause.alarm) with
      | Guard, Some (Not_finite | Other "is_nan" | Float_to_int) -> List.mem (Clause.marker ~owner clause) guards
      | Guard, _ -> false
      | _ -> List.mem (Clause.marker ~owner clause) claims)
