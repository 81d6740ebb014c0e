open Cil_types

let each items f = List.concat_map f items
let unique items = Basics.unique_by Fun.id items

let written_by loop =
  let target stmt =
    match (stmt.skind, Calls.of_stmt stmt) with
    | Instr (Set (lval, _, _)), _ | _, Some { result = Some lval; _ } -> Some lval
    | _ -> None
  in
  List.filter_map target (Walk.statements (Walk.stmt loop))

let is_number v = Object_type.is_integer v.vtype
let is_pointer v = match Compat.shape v.vtype with Ptr _ -> true | _ -> false

(* The two sides of the loop's test, the one that must grow first. *)
let limits loop =
  let text e = Show.exp (Cil.stripCasts e) in
  match Option.map (fun e -> (Cil.stripCasts e).enode) (Stmt_heads.loop_condition loop) with
  | Some (BinOp ((Lt | Le), a, b, _)) | Some (BinOp ((Gt | Ge), b, a, _)) -> [ (text a, text b) ]
  | Some (BinOp (Ne, a, b, _)) -> [ (text a, text b); (text b, text a) ]
  | Some (Lval _ as node) -> [ ("0", text (Cil.dummy_exp node)) ]
  | _ -> []

let bounds ~moving loop =
  let numbers = List.map (fun v -> v.vname) (List.filter is_number moving) in
  List.map (fun x -> [ "0 <= " ^ x ]) numbers
  @ List.map (fun (a, b) -> [ a ^ " <= " ^ b; Printf.sprintf "%s <= %s + 1" a b ]) (limits loop)
  @ List.map (fun x -> [ Printf.sprintf "%s <= \\at(%s, LoopEntry)" x x ]) numbers

let walks ~moving =
  each (List.filter is_pointer moving) @@ fun p ->
  let start = Printf.sprintf "%s == \\at(%s, %s)" p.vname p.vname (if p.vformal then "Pre" else "LoopEntry") in
  let by { vname = i; _ } =
    List.map (( ^ ) start)
      [
        " + " ^ i;
        Printf.sprintf " + (%s - \\at(%s, LoopEntry))" i i;
        Printf.sprintf " + (\\at(%s, LoopEntry) - %s)" i i;
      ]
  in
  [ each (List.filter is_number moving) by ]

let untouched ~moving loop =
  let stores =
    each (written_by loop) (function
        | Mem { enode = BinOp (PlusPI, a, i, _); _ }, NoOffset -> [ (Show.exp a, Show.exp (Cil.stripCasts i)) ]
        | Var a, Index (i, NoOffset) -> [ (a.vname, Show.exp (Cil.stripCasts i)) ]
        | _ -> [])
  in
  let k =
    List.find (fun name -> not (List.exists (fun v -> v.vname = name) moving)) [ "k"; "m"; "cell"; "cell_index" ]
  in
  each (unique stores) @@ fun (a, i) ->
  each (limits loop) @@ fun (_, limit) ->
  let since label =
    Printf.sprintf "\\forall integer %s; %s <= %s < %s ==> %s[%s] == \\at(%s[%s], %s)" k i k limit a k a k label
  in
  [ [ since "Pre"; since "LoopEntry" ] ]

(* Each postcondition, with the loop's progress for its limit and a variable for the result. *)
let partial_results kf ~moving loop =
  let replace word ~by = Str.global_substitute (Str.regexp word) (fun _ -> by) in
  let postconditions =
    each (Compat.written_spec kf).spec_behavior (fun b ->
        each b.b_post_cond (fun (_, p) -> List.map Show.predicate (Formula.conjuncts p.ip_content.tp_statement)))
  in
  each postconditions @@ fun text ->
  each (limits loop) @@ fun (i, limit) ->
  let so_far = replace (Str.quote ("\\old(" ^ limit ^ ")")) ~by:i text in
  let now = Str.global_replace (Str.regexp {|\\old(\([A-Za-z_0-9]+\))|}) {|\1|} so_far in
  if so_far = text then [] else [ unique (now :: List.map (fun v -> replace {|\\result|} ~by:v.vname now) moving) ]

let variants loop = List.map (fun (a, b) -> if a = "0" then b else Printf.sprintf "%s - %s" b a) (limits loop)

let frame ~moving loop =
  let cell = function
    | Var _, NoOffset -> []
    | Mem { enode = BinOp (PlusPI, a, _, _); _ }, NoOffset -> [ Some (Show.exp a) ]
    | Var a, Index (_, NoOffset) -> [ Some a.vname ]
    | _ -> [ None ]
  in
  match (unique (each (written_by loop) cell), limits loop) with
  | arrays, _ when List.mem None arrays || moving = [] -> []
  | _ :: _, [] -> []
  | arrays, limits ->
    let whole a = Printf.sprintf "%s[0 .. %s - 1]" (Option.get a) (snd (List.hd limits)) in
    [ String.concat ", " (List.map (fun v -> v.vname) moving @ List.map whole arrays) ]

let find trials kf =
  let of_loop position loop =
    let moving =
      List.filter_map (function Var v, NoOffset when not v.vtemp -> Some v | _ -> None) (written_by loop)
      |> List.filter (fun v -> v.vglob || v.vformal || Kernel_function.var_is_in_scope loop v)
      |> Basics.unique_by (fun v -> v.vid)
    in
    let typed text =
      match Annotation_text.code_annotations kf loop ("loop invariant " ^ text ^ ";") with
      | [ { annot_content = AInvariant (_, _, p); _ } ] -> Some (text, p.tp_statement, ref true)
      | _ | (exception Refusal.Refused _) -> None
    in
    let kinds = bounds ~moving loop @ walks ~moving @ untouched ~moving loop @ partial_results kf ~moving loop in
    (position + 1, loop, moving, List.map (List.filter_map typed) kinds)
  in
  let loops = List.mapi of_loop (Stmts.loops kf) in
  let on_loop_head stmt env =
    let check (_, p, holds) = if !holds && Acsl_run.fails env p then holds := false in
    List.iter (fun (_, loop, _, kinds) -> if loop == stmt then List.iter (List.iter check) kinds) loops
  in
  Trial_runs.explore trials { Interpreter.heedless with on_loop_head } ~fuel:100_000 ~on_run:(fun _ -> false);
  each loops @@ fun (position, loop, moving, kinds) ->
  let add kind = List.map (Repair.annotation kf ~loop:position kind) and has = Written_spec.loop_clauses loop in
  let written =
    each (Annotations.code_annot loop) (fun a ->
        match a.annot_content with
        | AInvariant (_, _, p) -> List.map Show.predicate (Formula.conjuncts p.tp_statement)
        | _ -> [])
  in
  let is_new (_, p, _) = not (List.mem (Show.predicate p) written) in
  let first_alive kind = List.filter is_new (Option.to_list (List.find_opt (fun (_, _, holds) -> !holds) kind)) in
  add Loop_invariant (unique (List.map (fun (text, _, _) -> text) (each kinds first_alive)))
  @ add Loop_assigns (if has.has_assigns then [] else frame ~moving loop)
  @ add Loop_variant (if has.has_variant then [] else Basics.take 1 (variants loop))
