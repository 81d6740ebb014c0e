open Cil_types

type t = {
  kf : kernel_function;
  mutable variables : (varinfo * varinfo option) list;
  mutable sets : (stmt option * varinfo * exp) list;
}

let start kf = { kf; variables = []; sets = [] }
let pointer = Compat.pointer_to Compat.void_type
let null = Cil.mkCast ~newt:pointer (Cil.zero ~loc:Compat.unknown_loc)
let set witness site v value = witness.sets <- (site, v, value) :: witness.sets

let blocks_in piece =
  let own stmt =
    match stmt.skind with
    | Block block | Loop (_, block, _, _, _) | Switch (_, block, _, _) -> [ block ]
    | If (_, yes, no, _) -> [ yes; no ]
    | _ -> []
  in
  List.concat_map own (Walk.statements piece)

let declare witness ?beside ?(typ = pointer) name =
  let name = Printf.sprintf "__%s_%d" name (List.length witness.variables) in
  let v = Cil.makeVarinfo ~temp:true false false name typ in
  witness.variables <- (v, beside) :: witness.variables;
  if typ == pointer && Option.fold ~none:true ~some:(fun v -> v.vformal) beside then set witness None v null;
  v

let add_local kf (v, beside) =
  let definition = Kernel_function.get_definition kf and declares v block = List.memq v block.blocals in
  let scope = Option.bind beside (fun v -> List.find_opt (declares v) (blocks_in (Walk.body kf))) in
  let block = Option.value scope ~default:definition.sbody in
  definition.slocals <- definition.slocals @ [ v ];
  block.blocals <- v :: block.blocals;
  v

let widen_frame kf loop variables =
  let widen annotation =
    match annotation.annot_content with
    | AAssigns (behaviors, Writes listed) ->
      let before = Option.map Clause.describe (Property.ip_assigns_of_code_annot kf (Kstmt loop) annotation) in
      let location v =
        let t = Logic_const.new_identified_term (Pointer_terms.of_variable v) in
        Option.iter (fun clause -> Clause.redescribe (Location t) (fun _ -> clause)) before;
        (t, FromAny)
      in
      let emitter = Annotations.emitter_of_code_annot annotation loop in
      let wider = AAssigns (behaviors, Writes (List.map location variables @ listed)) in
      Annotations.remove_code_annot emitter ~kf loop annotation;
      Annotations.add_code_annot ~keep_empty:false emitter ~kf loop (Logic_const.new_code_annotation wider)
    | _ -> ()
  in
  if variables <> [] then List.iter widen (Annotations.code_annot loop)

let install { kf; variables; sets } =
  let variables = List.map (add_local kf) variables in
  let assignments site ~like =
    let assignment (at, v, value) =
      if Option.equal ( == ) at site then Some (Stmts.fresh ~like (Instr (Set (Cil.var v, value, Stmts.loc like))))
      else None
    in
    List.filter_map assignment (List.rev sets)
  in
  let in_loop loop =
    let inside = Stmts.in_turn loop and blocks = blocks_in (Walk.stmt loop) in
    let is_set v (site, w, _) = w == v && Option.fold ~none:false ~some:(fun s -> List.memq s inside) site in
    let outlives v = not (List.exists (fun block -> List.memq v block.blocals) blocks) in
    widen_frame kf loop (List.filter (fun v -> List.exists (is_set v) sets && outlives v) variables)
  in
  if variables <> [] then (
    let body = (Kernel_function.get_definition kf).sbody in
    (* WP has already sorted the variables that it knows. *)
    let by_value = Wp.Wp_parameters.ByValue.get () in
    Wp.Wp_parameters.ByValue.set
      (List.fold_left (fun all v -> Datatype.String.Set.add v.vname all) by_value variables);
    List.iter in_loop (List.filter Stmts.is_loop (Funcs.statements kf));
    body.bstmts <- assignments None ~like:(Kernel_function.find_first_stmt kf) @ body.bstmts;
    Stmts.insert_after kf (fun stmt -> assignments (Some stmt) ~like:stmt))

let describe { sets; _ } =
  List.map (fun (site, v, value) -> Option.fold ~none:"" ~some:Stmts.key site ^ v.vname ^ Show.exp value) sets
