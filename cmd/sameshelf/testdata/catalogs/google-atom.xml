<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:g="http://base.google.com/ns/1.0">
  <title>Socks</title>
  <entry>
    <id>tag:shop.example,1</id>
    <g:id>S1</g:id>
    <title><![CDATA[Sock, 12" high]]></title>
    <link href="https://shop.example/sock"/>
    <g:shipping><g:price>4.00 USD</g:price></g:shipping>
    <g:price>8.00 USD</g:price>
    <g:sale_price>6.50 USD</g:sale_price>
    <g:availability>in stock</g:availability>
    <g:item_group_id>S</g:item_group_id>
    <g:color>gray</g:color>
    <g:product_type>Clothing &gt; Socks</g:product_type>
  </entry>
  <entry>
    <g:id>S2</g:id>
    <g:title>Sock, 12" high</g:title>
    <g:link>https://shop.example/sock</g:link>
    <g:price>8 USD</g:price>
    <g:availability>out_of_stock</g:availability>
    <g:item_group_id>S</g:item_group_id>
    <g:color>blue</g:color>
    <g:product_type>Clothing &gt; Socks</g:product_type>
  </entry>
</feed>
