def check_cart(cart):
    assertEquals(cart.total, 42)
    assertTrue(cart.is_open)
    assertEquals(len(cart.items), 3)
    assertEquals(cart.owner, "guest")
