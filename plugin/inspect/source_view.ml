open Cil_types

let file globals = Show.block Printer.pp_file { (Ast.get ()) with globals }
let whole () = file (Ast.get ()).globals
let prototype kf = Show.prototype (Kernel_function.get_vi kf) ^ ";"

let declaration kf =
  let spec = Compat.written_spec kf and ghost = (Kernel_function.get_vi kf).vghost in
  let opening, closing = if ghost then ("/@", "@/") else ("/*@", "*/") in
  let contract =
    if Cil.is_empty_funspec spec then ""
    else Show.block (fun fmt () -> Format.fprintf fmt "%s @[<v>%a@] %s@\n" opening Printer.pp_funspec spec closing) ()
  in
  if ghost then Printf.sprintf "/*@ ghost\n%s%s */\n" contract (prototype kf) else contract ^ prototype kf ^ "\n"

let alone kf =
  match kf.fundec with
  | Definition (definition, loc) -> Show.block Printer.pp_global (GFun (definition, loc))
  | Declaration _ -> declaration kf

let extract functions =
  let is_theory = function Dlemma _ | Daxiomatic _ | Dtype _ | Dinvariant _ -> true | _ -> false in
  let uses =
    [ Uses.of_functions functions; Uses.of_annotations (List.filter is_theory (Funcs.user_annotations ())) ]
  in
  let used pick same = List.exists (fun (uses : Uses.t) -> List.exists same (pick uses)) uses in
  let declared = Hashtbl.create 16 in
  let of_function global v =
    let kf = Globals.Functions.get v and is_last = Ast.is_def_or_last_decl global in
    if List.memq kf functions then [ global ]
    else if (not (used (fun u -> u.functions) (( == ) kf))) || Hashtbl.mem declared v.vid then []
    else if is_last then begin
      Hashtbl.add declared v.vid ();
      [ GText (declaration kf) ]
    end
    else [ global ]
  in
  let keep global =
    let only wanted = if wanted then [ global ] else [] in
    match global with
    | _ when Cil.global_is_in_libc global -> [ global ]
    | GFun ({ svar = v; _ }, _) | GFunDecl (_, v, _) -> of_function global v
    | GVar (v, _, _) | GVarDecl (v, _) -> only (used (fun u -> u.variables) (( == ) v))
    | GType (info, _) -> only (used (fun u -> u.typedefs) (fun t -> t.tname = info.tname))
    | GCompTag (comp, _) | GCompTagDecl (comp, _) -> only (used (fun u -> u.comps) (fun c -> c.ckey = comp.ckey))
    | GEnumTag (enum, _) | GEnumTagDecl (enum, _) -> only (used (fun u -> u.enums) (fun e -> e.ename = enum.ename))
    | GAnnot (Dfun_or_pred (info, _), _) ->
      only (used (fun u -> u.logic) (fun l -> l.l_var_info.lv_id = info.l_var_info.lv_id))
    | GAnnot (annotation, _) -> only (is_theory annotation)
    | _ -> []
  in
  file (List.concat_map keep (Ast.get ()).globals)
