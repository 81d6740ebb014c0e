(* Starts serving, once. A worker that runs another plug-in's entry point runs this one too. *)
let () =
  let started = ref false in
  Compat.on_main (fun () ->
      if not !started then begin
        started := true;
        Serve.main ()
      end)
