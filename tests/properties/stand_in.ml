(* Takes MetAcsl's place: its keyword, its switch, and its way of naming instances.
   [meta N, P;] asserts P where each function returns. *)
open Cil_types

module Self = Plugin.Register (struct
  let name = "Stand-in"
  let shortname = "meta"
  let help = ""
end)

module Enabled = Self.False (struct
  let option_name = "-meta"
  let help = ""
end)

let gathered = ref []

let typer (context : Logic_typing.typing_context) loc : Logic_ptree.lexpr list -> _ = function
  | [ { lexpr_node = PLvar name; _ }; formula ] ->
    gathered := (name, context.type_predicate context context.pre_state formula) :: !gathered;
    Ext_terms [ Logic_const.tstring name ]
  | _ -> context.error loc "a name and a formula are expected"

let emitter = Emitter.create "stand-in" [ Emitter.Code_annot ] ~correctness:[] ~tuning:[]

let expand () =
  let assert_all kf =
    let add (name, p) = Annotations.add_assert emitter ~kf (Kernel_function.find_return kf) { p with pred_name = [ name; "meta" ] } in
    if Kernel_function.is_definition kf then List.iter add (List.rev !gathered)
  in
  if Enabled.get () then begin
    Globals.Functions.iter assert_all;
    ignore (File.create_project_from_visitor "translation" (new Visitor.frama_c_copy))
  end

let () =
  REGISTER "meta" typer false;
  ON_MAIN expand
