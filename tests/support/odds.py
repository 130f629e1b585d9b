def moh_faces_a_mob(server, **settings):
    """The host's device. Moh has 4 dice and the list's only entry, and "<mob>" has 6 dice."""
    ann = server.host()
    if settings:
        ann.play("change_settings", **settings)
    ann.play("start_session", present=[ann.view()["me"]["id"]])
    traits = [{"name": name, "value": 4} for name in ("Shaman", "Fisher", "Desert born")]
    ann.play("create_character", name="Moh", traits=traits)

    ann.play("open_conflict", sides=["Moh"], opponent={"value": 1, "description": "a storm"})
    ann.play("roll", faces={"Moh": "1", "a storm": "6 6"})
    ann.play("make_offer", character="a storm")
    ann.play("accept_offer", character="Moh")

    ann.play("open_conflict", sides=["Moh"], opponent={"value": 6, "description": "<mob>"})
    ann.play("invoke", character="Moh", trait="Shaman")
    return ann
